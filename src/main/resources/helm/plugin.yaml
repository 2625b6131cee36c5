# Helm 4 runs a post-renderer only as a plug-in. PostRenderer.java describes the files that go with this one.
apiVersion: v1
type: postrenderer/v1
name: drover-patches
version: 1.0.0
runtime: subprocess
runtimeConfig:
  platformCommand:
    - {command: sh, args: ["${HELM_PLUGIN_DIR}/patch.sh"]}
