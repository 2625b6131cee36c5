apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}
data:
  greeting: {{ printf "%v, with %v replicas" .Values.greeting .Values.replicas | quote }}
