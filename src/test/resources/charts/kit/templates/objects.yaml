apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}
data:
  colour: {{ .Values.colour | default "none" | quote }}
  version: {{ .Chart.Version | quote }}
  isInstall: {{ .Release.IsInstall | quote }}
{{- range .Values.objects }}
---
{{ toYaml . }}
{{- end }}
