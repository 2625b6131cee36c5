apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}
  {{- with .Values.labels }}
  labels: {{ toJson . }}
  {{- end }}
data:
  greeting: {{ printf "%v, with %v replicas" .Values.greeting .Values.replicas | quote }}
