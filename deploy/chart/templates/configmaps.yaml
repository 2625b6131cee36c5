{{- $name := include "drover.name" . -}}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "drover.metadata" (dict "root" . "name" (print $name "-settings")) | nindent 2 }}
data:
  application.yaml: |
    {{- include "drover.settings" . | nindent 4 }}
{{- if and .Values.routes.configMap .Values.routes.files }}
{{- fail "Give routes.files or routes.configMap, but not both." }}
{{- end }}
{{- if not .Values.routes.configMap }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "drover.metadata" (dict "root" . "name" (print $name "-routes")) | nindent 2 }}
{{- with .Values.routes.files }}
data:
  {{- toYaml . | nindent 2 }}
{{- end }}
{{- end }}
