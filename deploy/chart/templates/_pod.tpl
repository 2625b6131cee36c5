{{/* Gives the labels that select a shard's Pods. Takes a dict with the keys root and shard. */}}
{{- define "drover.shardSelector" -}}
{{ include "drover.selector" .root }}
drover.dev/shard: {{ .shard | quote }}
{{- end -}}

{{/*
Gives the spec of a shard's Pods, which both the Deployment and the Camel K Integration are made from. Takes a dict with the
keys root and shard.
*/}}
{{- define "drover.podSpec" -}}
{{- $values := .root.Values -}}
{{- $shard := .shard -}}
{{- $selector := include "drover.shardSelector" . | fromYaml -}}
{{- $volumes := include "drover.volumes" .root | fromYaml -}}
{{- $scheme := $values.api.tlsSecret | empty | ternary "HTTP" "HTTPS" -}}
serviceAccountName: {{ include "drover.account" .root | quote }}
enableServiceLinks: false
terminationGracePeriodSeconds: 60
securityContext: {{ toJson $values.podSecurityContext }}
{{- range $field := list "imagePullSecrets" "initContainers" "priorityClassName" "nodeSelector" "tolerations" "affinity" }}
{{- with get $values $field }}
{{ $field }}: {{ toJson . }}
{{- end }}
{{- end }}
{{- if not $values.affinity }}
affinity:
  podAntiAffinity:
    preferredDuringSchedulingIgnoredDuringExecution:
      - weight: 100
        podAffinityTerm:
          topologyKey: kubernetes.io/hostname
          labelSelector:
            matchLabels: {{ toJson $selector }}
{{- end }}
containers:
  - name: drover
    image: {{ printf "%s:%s" $values.image.repository ($values.image.tag | default .root.Chart.AppVersion) | quote }}
    imagePullPolicy: {{ $values.image.pullPolicy }}
    args:
      - --spring.config.additional-location=/etc/drover/settings/
      - --drover.shard={{ $shard }}
      - --drover.leader.identity=$(POD_NAME)
    env:
      - name: POD_NAME
        valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.name}}
      - name: POD_IP
        valueFrom: {fieldRef: {apiVersion: v1, fieldPath: status.podIP}}
      {{- with $values.aws.region }}
      - {name: AWS_REGION, value: {{ quote . }}}
      {{- end }}
      {{- if $values.jars }}
      - {name: LOADER_PATH, value: /etc/drover/jars}
      {{- end }}
      {{- range $values.env }}
      - {{ toJson . }}
      {{- end }}
    {{- with $values.envFrom }}
    envFrom: {{ toJson . }}
    {{- end }}
    ports:
      - {name: api, containerPort: 8080}
      - {name: management, containerPort: 8081}
      {{- if $values.jmx.credentialsSecret }}
      - {name: jmx, containerPort: {{ $values.jmx.port }}}
      {{- end }}
    startupProbe:
      httpGet: {path: /readyz, port: api, scheme: {{ $scheme }}}
      periodSeconds: 2
      timeoutSeconds: 2
      failureThreshold: 150
    readinessProbe:
      httpGet: {path: /readyz, port: api, scheme: {{ $scheme }}}
      timeoutSeconds: 5
    # While a watch is down, /livez checks whether the API server answers. The timeout allows for that request.
    livenessProbe:
      httpGet: {path: /livez, port: api, scheme: {{ $scheme }}}
      periodSeconds: 20
      timeoutSeconds: 15
    resources: {{ toJson $values.resources }}
    securityContext:
      allowPrivilegeEscalation: false
      readOnlyRootFilesystem: true
      capabilities: {drop: [ALL]}
    terminationMessagePolicy: FallbackToLogsOnError
    volumeMounts:
      - {name: tmp, mountPath: /tmp}
      {{- range $volume, $source := $volumes }}
      - {name: {{ $volume }}, mountPath: /etc/drover/{{ $volume }}, readOnly: true}
      {{- end }}
      {{- range $values.volumeMounts }}
      - {{ toJson . }}
      {{- end }}
volumes:
  - {name: tmp, emptyDir: {}}
  {{- range $volume, $source := $volumes }}
  - {{ set $source "name" $volume | toJson }}
  {{- end }}
  {{- range $values.volumes }}
  - {{ toJson . }}
  {{- end }}
{{- end -}}
