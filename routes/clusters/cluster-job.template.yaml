# This is the template of the Job for one attempt. docs/reference/provisioners.md describes its variables. Drover adds
# the name, its ownership labels and the owner reference. Placeholders are filled in after the file is parsed, so no
# value needs quoting.
apiVersion: batch/v1
kind: Job
spec:
  completions: 1
  backoffLimit: 0
  activeDeadlineSeconds: ${timeoutSeconds}
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: ${job}
          image: ${image}
          imagePullPolicy: IfNotPresent
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          resources:
            requests: {cpu: 50m, memory: 64Mi}
            limits: {cpu: "1", memory: 1Gi}
          env:
            - {name: OPERATION, value: "${operation}"}
            - {name: CLUSTER_NAME, value: "${name}"}
            - {name: CLUSTER_NAMESPACE, value: "${namespace}"}
            - {name: CLUSTER_UID, value: "${uid}"}
            - {name: CLUSTER_TYPE, value: "${clusterType}"}
            - {name: MASTER_HOSTS, value: "${masters}"}
            - {name: ETCD_HOSTS, value: "${etcds}"}
            - {name: NODE_HOSTS, value: "${nodes}"}
            - {name: MASTER_VIP, value: "${loadBalancer}"}
            - {name: HOSTS_YAML, value: "${hostsYaml}"}
            - {name: POD_CIDR, value: "${podCIDR}"}
            - {name: SERVICE_CIDR, value: "${serviceCIDR}"}
            - {name: KUBE_VERSION, value: "${kubeVersion}"}
            - {name: IMAGES_REGISTRY, value: "${imagesRegistry}"}
            - {name: SSH_USER, value: "${username}"}
            - {name: CALLBACK_URL, value: "${callbackUrl}"}
            - {name: CALLBACK_CA, value: "${callbackCa}"}
            # These come last: Kubernetes expands $(NAME) in a value only from the variables before it.
            - name: CALLBACK_TOKEN
              valueFrom: {secretKeyRef: {name: "${secret}", key: CALLBACK_TOKEN}}
            - name: PRIVATE_KEY
              valueFrom: {secretKeyRef: {name: "${secret}", key: PRIVATE_KEY}}
            - name: SSH_PASSWORD
              valueFrom: {secretKeyRef: {name: "${secret}", key: SSH_PASSWORD}}
            - name: PINNED_HOSTS
              valueFrom: {secretKeyRef: {name: "${secret}", key: PINNED_HOSTS, optional: true}}
            - name: KNOWN_HOSTS
              valueFrom: {secretKeyRef: {name: "${secret}", key: KNOWN_HOSTS, optional: true}}
