{{- if .Values.podDisruptionBudget.enabled }}
{{- range $shard := .Values.shards }}
{{- $context := dict "root" $ "shard" $shard }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "drover.metadata" (dict "root" $ "name" (include "drover.shardName" $context)) | nindent 2 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "drover.shardSelector" $context | nindent 6 }}
{{- end }}
{{- end }}
