{{/* NAME: the release's name, with "drover" in it. */}}
{{- define "drover.name" -}}
{{- contains "drover" .Release.Name | ternary .Release.Name (printf "%s-drover" .Release.Name) | trunc 40 | trimSuffix "-" -}}
{{- end -}}

{{/* Takes the root and a shard. */}}
{{- define "drover.shardName" -}}
{{- include "drover.name" .root }}{{ if ne .shard "default" }}-{{ .shard }}{{ end -}}
{{- end -}}

{{- define "drover.account" -}}
{{- .Values.serviceAccount.name | default (include "drover.name" .) -}}
{{- end -}}

{{/* drover explain finds the Pods by the first of these. */}}
{{- define "drover.selector" -}}
app.kubernetes.io/name: drover
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}

{{- define "drover.labels" -}}
{{ include "drover.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end -}}

{{/* Takes the root, a name, and optionally more labels. */}}
{{- define "drover.metadata" -}}
name: {{ .name }}
namespace: {{ .root.Release.Namespace | quote }}
labels:
  {{- merge (include "drover.labels" .root | fromYaml) (.labels | default dict) | toYaml | nindent 2 }}
{{- end -}}
