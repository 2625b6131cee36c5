{{/* Translates the chart's values into Drover's settings, in the layout of application.yaml. */}}
{{- define "drover.derivedSettings" -}}
{{- $name := include "drover.name" . -}}
{{- $values := .Values -}}
{{- $tag := $values.image.tag | default .Chart.AppVersion -}}
{{- if and (has "stacks" $values.capabilities) (not $values.aws.region) }}
{{- fail "The capability stacks needs aws.region." }}
{{- end }}
drover:
  name: {{ $name }}
  capabilities: {{ toJson $values.capabilities }}
  namespaces: {{ toJson $values.namespaces }}
  cluster-name: {{ $values.clusterName | quote }}
  routes:
    dir: /etc/drover/routes
  helm:
    max-processes: 8
  addons:
    charts: /etc/drover/charts
  applications:
    image: {{ printf "%s-helm:%s" $values.image.repository $tag | quote }}
  clusters:
    image: {{ printf "%s-provisioner:%s" $values.image.repository $tag | quote }}
    callback-url: {{ $values.api.tlsSecret | empty | ternary "http" "https" }}://{{ $name }}.{{ .Release.Namespace }}.svc:{{ $values.api.port }}
    {{- if and $values.api.tlsSecret (not (dig "drover" "clusters" "callback-url" "" $values.settings)) }}
    callback-ca: [/etc/drover/api-tls/ca.crt, /etc/drover/api-tls/tls.crt]
    {{- end }}
  {{- with $values.jobs.pullSecret }}
  jobs:
    pull-secret: {{ printf "%s/%s" $.Release.Namespace . | quote }}
  {{- end }}
  traces:
    endpoint: {{ $values.traces.endpoint | quote }}
  {{- if $values.jmx.credentialsSecret }}
  jmx:
    port: {{ $values.jmx.port }}
    address: {{ $values.jmx.address | default "${POD_IP}" | quote }}
    credentials: /etc/drover/jmx
    ssl-bundle: {{ $values.jmx.tlsSecret | empty | ternary "" "jmx" | quote }}
  {{- end }}
{{- range $bundle := list "api" "jmx" }}
{{- if (get $values $bundle).tlsSecret }}
spring.ssl.bundle.pem.{{ $bundle }}:
  reload-on-update: true
  keystore:
    certificate: file:/etc/drover/{{ $bundle }}-tls/tls.crt
    private-key: file:/etc/drover/{{ $bundle }}-tls/tls.key
{{- end }}
{{- end }}
{{- if $values.api.tlsSecret }}
server.ssl.bundle: api
management.server.ssl.enabled: false
{{- end }}
{{- if not $values.console.enabled }}
management.endpoints.web.exposure.exclude: [hawtio, jolokia]
{{- end }}
{{- if $values.logging.json }}
logging.structured.format.console: logstash
{{- end }}
{{- end -}}

{{/* Gives the whole application.yaml. Spring lets the second document, .Values.settings, override the first. */}}
{{- define "drover.settings" -}}
{{ include "drover.derivedSettings" . | trim }}
---
{{ toYaml .Values.settings }}
{{- end -}}

{{/* Gives the source of each volume that is mounted under /etc/drover, by name. */}}
{{- define "drover.volumes" -}}
settings:
  configMap: {name: {{ include "drover.name" . }}-settings}
routes:
  configMap: {name: {{ .Values.routes.configMap | default (printf "%s-routes" (include "drover.name" .)) | quote }}}
{{- range $name, $source := dict "charts" .Values.addons.charts "jars" .Values.jars }}
{{- with $source }}
{{ $name }}: {{ toJson . }}
{{- end }}
{{- end }}
{{- range $name, $secret := dict "api-tls" .Values.api.tlsSecret "jmx" .Values.jmx.credentialsSecret "jmx-tls" .Values.jmx.tlsSecret }}
{{- with $secret }}
{{ $name }}:
  secret: {secretName: {{ quote . }}}
{{- end }}
{{- end }}
{{- end -}}
