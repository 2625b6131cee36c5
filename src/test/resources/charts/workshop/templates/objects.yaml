{{- define "pod" }}
restartPolicy: Never
containers: [{name: main, image: "sandbox.invalid/helm:1", command: [sh, -c, {{ quote . }}]}]
{{- end -}}
apiVersion: v1
kind: ConfigMap
metadata: {name: {{ .Release.Name }}}
data:
  values: {{ toJson .Values | quote }}
{{- if .Values.second }}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: {{ .Release.Name }}-second}
{{- end }}
{{- with .Values.hook }}
---
apiVersion: v1
kind: Pod
metadata:
  name: {{ $.Release.Name }}-hook
  annotations: {helm.sh/hook: pre-install}
spec: {{ include "pod" . | nindent 2 }}
{{- end }}
{{- with .Values.job }}
---
apiVersion: batch/v1
kind: Job
metadata: {name: {{ $.Release.Name }}-job}
spec:
  backoffLimit: 0
  template:
    spec: {{ include "pod" . | nindent 6 }}
{{- end }}
{{- with .Values.test }}
---
apiVersion: v1
kind: Pod
metadata:
  name: {{ $.Release.Name }}-test
  annotations: {helm.sh/hook: test}
spec: {{ include "pod" . | nindent 2 }}
{{- end }}
