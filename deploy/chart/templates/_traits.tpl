{{/* Translates a Pod's spec into the traits of a Camel K Integration. Takes a dict with the keys root, pod and labels. */}}
{{- define "drover.traits" -}}
{{- $container := first .pod.containers -}}
container:
  image: {{ $container.image | quote }}
  imagePullPolicy: {{ $container.imagePullPolicy }}
  runAsNonRoot: {{ dig "securityContext" "runAsNonRoot" false .pod }}
  {{- /* For an amount that is not given, Camel K sets a default that is too low. */}}
  {{- range $bound := list "request" "limit" }}
  {{- range $resource, $suffix := dict "cpu" "CPU" "memory" "Memory" }}
  {{ $bound }}{{ $suffix }}: {{ dig "resources" (print $bound "s") $resource nil $container | required (printf "camelK.enabled needs resources.%ss.%s." $bound $resource) | quote }}
  {{- end }}
  {{- end }}
health:
  enabled: true
  {{- range $name := list "startup" "readiness" "liveness" }}
  {{- $probe := get $container (print $name "Probe") }}
  {{ $name }}ProbeEnabled: true
  {{ $name }}Probe: {{ $probe.httpGet.path }}
  {{ $name }}Scheme: {{ $probe.httpGet.scheme }}
  {{- /* From Camel K 2.11, the default is port 9876. */}}
  {{ $name }}Port: {{ (first $container.ports).containerPort }}
  {{- range $field, $suffix := dict "periodSeconds" "Period" "timeoutSeconds" "Timeout" "failureThreshold" "FailureThreshold" }}
  {{- with get $probe $field }}
  {{ $name }}{{ $suffix }}: {{ . }}
  {{- end }}
  {{- end }}
  {{- end }}
deployment:
  strategy: RollingUpdate
  rollingUpdateMaxSurge: 1
  rollingUpdateMaxUnavailable: 0
  {{- /* After this time, which is 60 s by default, Camel K puts the Integration into the phase Error. */}}
  progressDeadlineSeconds: 600
environment:
  vars:
    {{- /* A change to a trait makes Camel K restart the Pods, which a change to the settings needs. */}}
    - SETTINGS_CHECKSUM={{ print (include "drover.settings" .root) (toJson .pod) | sha256sum }}
owner:
  targetLabels: {{ keys .labels | sortAlpha | toJson }}
{{- /* The chart has its own Services. */}}
service: {enabled: false}
knative-service: {enabled: false}
{{- with .pod.imagePullSecrets }}
{{- if gt (len .) 1 }}
{{- fail "An Integration takes only one entry in imagePullSecrets." }}
{{- end }}
pull-secret: {secretName: {{ (first .).name | quote }}}
{{- end }}
{{- with .pod.tolerations }}
toleration:
  enabled: true
  taints:
    {{- range . }}
    {{- if not (and .key .effect) }}
    {{- fail "With camelK.enabled, each entry of tolerations needs a key and an effect." }}
    {{- end }}
    - "{{ .key }}{{ if ne (.operator | default "Equal") "Exists" }}={{ .value }}{{ end }}:{{ .effect }}{{ if hasKey . "tolerationSeconds" }}:{{ int .tolerationSeconds }}{{ end }}"
    {{- end }}
{{- end }}
{{- end -}}
