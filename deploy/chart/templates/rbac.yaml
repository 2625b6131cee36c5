{{- if .Values.rbac.create -}}
{{- $roles := dict -}}
{{- $crds := list -}}
{{- range $key, $role := .Files.Get "files/roles.yaml" | fromYaml -}}
{{- if or (not $role.capability) (has $role.capability $.Values.capabilities) -}}
{{- $_ := set $roles $key $role -}}
{{- $crds = concat $crds ($role.crds | default list) -}}
{{- end -}}
{{- end -}}

{{- if and $crds (dig "drover" "crds" "install" true .Values.settings) -}}
{{- $rule := dict "apiGroups" (list "apiextensions.k8s.io") "resources" (list "customresourcedefinitions") -}}
{{- $create := merge (dict "verbs" (list "create")) $rule -}}
{{- $upgrade := merge (dict "verbs" (list "get" "patch") "resourceNames" $crds) $rule -}}
{{- $_ := set $roles "crds" (dict "scope" "cluster" "rules" (list $create $upgrade)) -}}
{{- end -}}
{{- with .Values.rbac.extraRules -}}
{{- $_ := set $roles "extra" (dict "scope" "work" "rules" .) -}}
{{- end -}}
{{- with .Values.rbac.extraClusterRules -}}
{{- $_ := set $roles "extra-cluster" (dict "scope" "cluster" "rules" .) -}}
{{- end -}}
{{- if and .Values.addons.clusterAdmin (has "addons" .Values.capabilities) -}}
{{- $_ := set $roles "addons-admin" (dict "scope" "work" "existing" "cluster-admin") -}}
{{- end -}}

{{- $account := dict "kind" "ServiceAccount" "name" (include "drover.account" .) "namespace" .Release.Namespace -}}
{{- $scopes := dict "cluster" (list "") "own" (list .Release.Namespace) "work" (.Values.namespaces | default (list "")) -}}
{{- range $key, $role := $roles }}
{{- $name := printf "%s-%s" (include "drover.name" $) $key }}
{{- with $role.rules }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}
  labels:
    {{- include "drover.labels" $ | nindent 4 }}
rules:
  {{- toYaml . | nindent 2 }}
{{- end }}
{{- range $namespace := get $scopes $role.scope }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $namespace | empty | ternary "ClusterRoleBinding" "RoleBinding" }}
metadata:
  name: {{ $name }}
  {{- with $namespace }}
  namespace: {{ quote . }}
  {{- end }}
  labels:
    {{- include "drover.labels" $ | nindent 4 }}
subjects: {{ prepend $.Values.rbac.subjects $account | toJson }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ $role.existing | default $name }}}
{{- end }}
{{- end }}

{{- if has "releases" .Values.capabilities }}
{{- /* A Release gives its author nothing beyond the role edit, which may already act as any ServiceAccount. */}}
{{- $read := list "get" "list" "watch" }}
{{- range $role, $verbs := dict "view" $read "edit" (concat $read (list "create" "update" "patch" "delete" "deletecollection")) }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ include "drover.name" $ }}-releases-{{ $role }}
  labels:
    {{- include "drover.labels" $ | nindent 4 }}
    rbac.authorization.k8s.io/aggregate-to-{{ $role }}: "true"
rules:
  - {apiGroups: [drover.dev], resources: [releases], verbs: {{ toJson $verbs }}}
{{- end }}
{{- end }}
{{- end }}
