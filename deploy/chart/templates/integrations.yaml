{{- if .Values.camelK.enabled }}
{{- range $field := list "affinity" "priorityClassName" }}
{{- if get $.Values $field }}
{{- fail (printf "An Integration has no field for %s. With camelK.enabled, use nodeSelector or camelK.traits.affinity." $field) }}
{{- end }}
{{- end }}
{{- range $shard := .Values.shards }}
{{- $context := dict "root" $ "shard" $shard }}
{{- $selector := include "drover.shardSelector" $context | fromYaml }}
{{- $labels := merge dict $selector $.Values.podLabels }}
{{- $pod := include "drover.podSpec" $context | fromYaml }}
{{- $traits := include "drover.traits" (dict "root" $ "pod" $pod "labels" $labels) | fromYaml }}
{{- $container := omit (first $pod.containers) "image" "imagePullPolicy" "startupProbe" "readinessProbe" "livenessProbe" }}
{{- $template := pick $pod "volumes" "initContainers" "nodeSelector" "securityContext" "terminationGracePeriodSeconds" }}
---
apiVersion: camel.apache.org/v1
kind: Integration
metadata:
  {{- include "drover.metadata" (dict "root" $ "name" (include "drover.shardName" $context) "labels" $labels) | nindent 2 }}
  {{- with $.Values.podAnnotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  replicas: {{ $.Values.replicas }}
  serviceAccountName: {{ $pod.serviceAccountName | quote }}
  traits:
    {{- mergeOverwrite $traits (deepCopy $.Values.camelK.traits) | toYaml | nindent 4 }}
  # Camel K merges this into its Pod. It has what no trait can set.
  template:
    spec:
      containers:
        {{- list (set $container "name" "integration") | toYaml | nindent 8 }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- toYaml $selector | nindent 14 }}
      {{- toYaml $template | nindent 6 }}
{{- end }}
{{- end }}
