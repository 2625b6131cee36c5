{{- if not (has "default" .Values.shards) }}
{{- fail "shards needs default, which reconciles every resource that has no label." }}
{{- end }}
{{- if not .Values.camelK.enabled }}
{{- range $shard := .Values.shards }}
{{- $context := dict "root" $ "shard" $shard }}
{{- $selector := include "drover.shardSelector" $context | fromYaml }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "drover.metadata" (dict "root" $ "name" (include "drover.shardName" $context)) | nindent 2 }}
spec:
  replicas: {{ $.Values.replicas }}
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels: {{ toJson $selector }}
  template:
    metadata:
      labels: {{ merge dict $selector $.Values.podLabels | toJson }}
      annotations:
        # Settings are read only at start, so this checksum restarts the Pods when they change. Routes need no restart.
        drover.dev/settings: {{ include "drover.settings" $ | sha256sum | quote }}
        {{- with $.Values.podAnnotations }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
    spec:
      {{- include "drover.podSpec" $context | nindent 6 }}
{{- end }}
{{- end }}
