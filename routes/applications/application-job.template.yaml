# This is the template of the Job that runs Helm in the target cluster. Drover adds the name, the namespace and its
# ownership labels. Placeholders are filled in after the file is parsed. The script is constant: values from a spec
# reach it only through environment variables and files.
apiVersion: batch/v1
kind: Job
spec:
  backoffLimit: 0
  activeDeadlineSeconds: ${deadlineSeconds}
  ttlSecondsAfterFinished: 86400
  template:
    spec:
      restartPolicy: Never
      serviceAccountName: ${account}
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      volumes:
        - {name: files, secret: {secretName: "${secret}"}}
        - {name: tmp, emptyDir: {}}
      containers:
        - name: ${job}
          image: ${image}
          imagePullPolicy: IfNotPresent
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          resources:
            requests: {cpu: 50m, memory: 128Mi}
            limits: {cpu: "1", memory: 1Gi}
          volumeMounts:
            - {name: files, mountPath: /drover, readOnly: true}
            - {name: tmp, mountPath: /tmp}
          env:
            - {name: HOME, value: /tmp}
            - {name: VERB, value: "${verb}"}
            - {name: REVISION, value: "${revision}"}
            - {name: RELEASE, value: "${release}"}
            - {name: HELM_NAMESPACE, value: "${namespace}"}
            - {name: HELM_MAX_HISTORY, value: "${history}"}
            - {name: REPOSITORY, value: "${repository}"}
            - {name: CHART, value: "${chart}"}
            - {name: VERSION, value: "${version}"}
            - {name: EXACT_VERSION, value: "${exactVersion}"}
            - {name: PLAIN_HTTP, value: "${plainHttp}"}
            - {name: CREATE_NAMESPACE, value: "${createNamespace}"}
            - {name: TIMEOUT, value: "${timeoutSeconds}s"}
            - {name: ADOPT, value: "${adopt}"}
            # Whether the release exists only as a failed install, which must be installed again.
            - {name: REINSTALL, value: "${reinstall}"}
            - {name: SERVER_SIDE, value: "${serverSide}"}
            # The spec's CRD policy, or "helm" if Helm itself is to create the missing CRDs.
            - {name: CRDS, value: "${crds}"}
            - {name: APPLIED_CRDS, value: "${appliedCrds}"}
            - {name: PATCHES, value: "${patches}"}
            - {name: TEST, value: "${test}"}
            # The single label drover.dev/owner=UID. The script writes it onto the release, and selects by it.
            - {name: LABELS, value: "${labels}"}
            # The labels by which a resource that is created again recognizes the release. The script only writes them.
            - {name: OWNER_LABELS, value: "${identityAndDigestLabels}"}
          command:
            - sh
            - -euc
            - |
              trap 'exit 143' TERM
              # Helm 3 has no server-side apply, and takes a post-renderer as a program and not as a plug-in.
              if helm version --short | grep -q '^v3'; then
                apply='' renderer='--post-renderer=sh --post-renderer-args=/tmp/plugins/patches/patch.sh'
              else
                apply="--server-side=$SERVER_SIDE --force-conflicts=$SERVER_SIDE" renderer=--post-renderer=drover-patches
              fi
              if [ "$VERB" = uninstall ]; then
                # Only with --debug does Helm say why it could not delete an object.
                exec helm uninstall --debug --wait --timeout="$TIMEOUT" -- "$RELEASE"
              elif [ "$VERB" = rollback ]; then
                exec helm rollback $apply --wait --wait-for-jobs --timeout="$TIMEOUT" -- "$RELEASE" "$REVISION"
              fi

              pull() {
                set -- --version="$VERSION" --destination=/tmp/chart
                case $REPOSITORY in
                  oci://*)
                    for kind in ca cert key; do
                      if [ -e "/drover/$kind.pem" ]; then set -- "$@" "--$kind-file=/drover/$kind.pem"; fi
                    done
                    helm pull "$@" --registry-config=/drover/registry.json --plain-http="$PLAIN_HTTP" -- "$REPOSITORY/$CHART"
                    ;;
                  *)
                    # Helm gives the cause of a failed update in its output, and Helm 3 ends with success all the same.
                    export HELM_REPOSITORY_CONFIG=/tmp/repositories.yaml
                    cp /drover/repositories.yaml /tmp
                    helm repo update 2>&1 | sed -n '/Unable to get an update/{n;s/^[[:space:]]*/Error: /p;}'
                    helm pull "$@" -- "source/$CHART"
                    ;;
                esac
              }
              chart=/drover/chart.tgz
              if [ -n "$REPOSITORY" ]; then
                mkdir /tmp/chart
                pull >/dev/null 2>&1 || { sleep 3; pull >/dev/null 2>&1; } || { sleep 6; pull; }
                chart=$(find /tmp/chart -type f)
              fi
              version=$(helm show chart -- "$chart" | sed -n 's/^version: *"*\([^"]*\)"*$/\1/p')
              if [ "$EXACT_VERSION" = true ] && [ "$${version#v}" != "$${VERSION#v}" ]; then
                echo "Error: the repository delivered version $version in place of $VERSION"
                exit 1
              fi

              # Drover applies the chart's CRDs. Unless it has done so already, the Job reports them and ends. Without
              # its templates, the chart renders just the CRDs of the subcharts that the values enable.
              if [ "$CRDS" != skip ] && [ "$CRDS" != helm ] && [ -n "$(helm show crds -- "$chart")" ]; then
                mkdir /tmp/crds
                tar -xzf "$chart" -C /tmp/crds
                find /tmp/crds -type d -name templates -prune -exec rm -r {} +
                # Without --is-upgrade, Helm would refuse the CRDs that exist already.
                helm template --validate --is-upgrade --include-crds --values=/drover/values.yaml -- "$RELEASE" /tmp/crds/* >/tmp/crds.yaml
                digest=$(echo "$CRDS" | cat - /tmp/crds.yaml | sha256sum | cut -c1-64)
                if [ "$digest" != "$APPLIED_CRDS" ]; then
                  echo "drover-crds $digest $version $(gzip </tmp/crds.yaml | base64 | tr -d '\n')"
                  exit 3
                fi
              fi

              # Another application may have taken the name since Drover looked.
              listed() { helm list --short --deployed --failed --pending --filter="^$RELEASE\$" "$@"; }
              set -- upgrade --install --reset-values
              if [ -z "$(listed --uninstalled)" ]; then
                # Unlike an upgrade, this fails if the name is taken from now on.
                set -- install
              elif [ "$ADOPT" = false ] && [ -n "$(listed)" ] && [ -z "$(listed --selector="$LABELS")" ]; then
                echo "Error: the release $RELEASE is not this application's"
                exit 1
              elif [ "$REINSTALL" = true ]; then
                set -- install --replace
              fi

              set -- "$@" $apply --values=/drover/values.yaml --labels="$LABELS,$OWNER_LABELS" \
                --create-namespace="$CREATE_NAMESPACE" --wait --wait-for-jobs --timeout="$TIMEOUT"
              [ "$CRDS" = helm ] || set -- "$@" --skip-crds
              if [ "$PATCHES" = true ]; then
                export HELM_PLUGINS=/tmp/plugins
                mkdir -p /tmp/plugins/patches
                cp /drover/patch* /drover/plugin.yaml /tmp/plugins/patches
                set -- "$@" $renderer
              fi

              # Helm runs in the background, so that the shell can pass on a signal, on which Helm unlocks the release.
              # A chart's notes, which Helm prints on success, may hold secrets.
              helm "$@" -- "$RELEASE" "$chart" >/dev/null 2>/tmp/helm.log &
              trap 'kill $!; wait; exit 143' TERM
              status=0
              wait $! || status=$?
              if [ -e /tmp/plugins/patches/patch.error ]; then
                echo "Error: $(cat /tmp/plugins/patches/patch.error)"
              else
                cat /tmp/helm.log
              fi
              if [ "$status" = 0 ] && [ "$TEST" = true ]; then
                echo "Running the chart's tests."
                exec helm test --timeout="$TIMEOUT" -- "$RELEASE" >/dev/null
              fi
              exit "$status"
