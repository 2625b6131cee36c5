apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kubernetesclusters.ecs.yun.com
spec:
  group: ecs.yun.com
  scope: Namespaced
  names:
    kind: KubernetesCluster
    listKind: KubernetesClusterList
    plural: kubernetesclusters
    singular: kubernetescluster
    shortNames: [ecs]
    categories: [drover]
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - {name: Status, type: string, jsonPath: .status.phase}
        - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
        - {name: Reason, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].reason'}
        - {name: Version, type: string, jsonPath: .status.version}
        - {name: Nodes, type: integer, jsonPath: .status.nodes}
        - {name: Ready-Nodes, type: integer, jsonPath: .status.readyNodes}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
        - {name: Certificates-Expire, type: string, priority: 1, jsonPath: .status.certificatesExpireAt}
        - {name: Job, type: string, priority: 1, jsonPath: .status.jobName}
        - {name: Message, type: string, priority: 1, jsonPath: '.status.conditions[?(@.type=="Ready")].message'}
      schema:
        openAPIV3Schema:
          type: object
          description: A Kubernetes cluster on given hosts, which Jobs create, scale, upgrade and delete.
          properties:
            spec:
              type: object
              # A field that belongs under "cluster" is kept, so that Drover can report the mistake.
              x-kubernetes-preserve-unknown-fields: true
              properties:
                addons: {type: object, description: Not used., x-kubernetes-preserve-unknown-fields: true}
                cluster:
                  type: object
                  description: Once the cluster exists, an edit of kubeVersion, masterList or nodeList changes the hosts. The type, the CIDRs and the load balancer cannot change.
                  properties:
                    clusterType: {type: string, description: "kubernetes (the default), k3s, kubeedge or kind. The provisioner interprets it."}
                    deployMode: {type: string, description: "binary, the default. container is not supported."}
                    timeout_mins: {x-kubernetes-int-or-string: true, description: How long each Job may take. The default is drover.clusters.timeout.}
                    podCIDR: {type: string, description: The range of the Pods' addresses.}
                    serviceCIDR: {type: string, description: The range of the Services' addresses.}
                    externalLoadBalancer: {type: string, description: The address of a load balancer in front of the masters.}
                    region: {type: string, description: The region that the REST API lists the cluster under.}
                    kubeVersion: {type: string, description: The version of Kubernetes. Edit it to upgrade the cluster by a patch or by one minor version.}
                    imagesRegistry: {type: string, description: The registry from which the hosts pull the control plane's images.}
                    masterList:
                      type: array
                      description: The control plane's hosts. There must be one or more. With an externalLoadBalancer, edit this list to add and remove masters.
                      items: &node
                        type: object
                        properties:
                          ip: {type: string, description: An IPv4 or IPv6 address. A repeated address counts once.}
                          role: {type: string, description: "control-plane, secondary-control-plane or worker. It is not used."}
                          "role:omitempty": {type: string, description: The key under which gosoon/kubernetes-operator wrote role. It is not used.}
                    nodeList: {type: array, description: The worker hosts. Edit this list to add and remove nodes., items: *node}
                    etcdList: {type: array, description: The hosts of etcd., items: *node}
                    authConfig:
                      type: object
                      description: How the Jobs log in to the hosts.
                      properties:
                        secretRef:
                          type: object
                          description: A Secret in this namespace with the key ssh-privatekey, password or both. Its optional key known_hosts pins the host keys.
                          properties:
                            name: {type: string}
                        username: {type: string, description: The SSH user. The default is root.}
                        password: {type: string, description: The SSH password. Prefer secretRef because anyone who can read the resource sees this field.}
                        privateSSHKey: {type: string, description: "The SSH key in PEM, plain or in base64. Prefer secretRef because anyone who can read the resource sees this field."}
            status:
              type: object
              default: {observedGeneration: -1}
              properties:
                phase: {type: string, description: "Prechecking, Creating, Running, Scaling, Upgrading, Renewing, Terminating or Failed."}
                reason: {type: string, description: Why the last operation or the precheck failed.}
                version: {type: string, description: The version that the cluster's API server last reported.}
                nodes: {type: integer, description: "How many Nodes the cluster has, with its masters. It is missing while the cluster does not answer."}
                readyNodes: {type: integer, description: How many of the Nodes are Ready.}
                certificatesExpireAt: {type: string, format: date-time, description: When the first of the cluster's certificates expires.}
                jobName: {type: string, description: The current or last Job.}
                lastTransitionTime: {type: string, description: When the phase last changed.}
                log: {type: string, description: The end of the log of a Job that failed.}
                callback:
                  type: object
                  description: The last callback that was accepted.
                  x-kubernetes-preserve-unknown-fields: true
                memory:
                  type: object
                  description: The state that Drover stores between reconciles. docs/internals/stored-formats.md has the format.
                  x-kubernetes-preserve-unknown-fields: true
                webhooks:
                  type: object
                  description: The webhooks that the receiver at callbackURL has not accepted yet.
                  x-kubernetes-preserve-unknown-fields: true
                outbox:
                  type: object
                  description: The messages that custom routes have handed to the outbox and that are not delivered yet, by queue.
                  x-kubernetes-preserve-unknown-fields: true
                stalledItems:
                  type: array
                  description: The stalls for which the hook after-stall has been called.
                  items: {type: object, x-kubernetes-preserve-unknown-fields: true}
                observedGeneration: {type: integer, format: int64, description: The generation that the conditions describe.}
                lastHandledRetry: {type: string, description: The last value of drover.dev/retry that Drover has acted on.}
                conditions:
                  type: array
                  description: The conditions Ready, Reconciling and Stalled. Unreachable, CertificatesExpiring and RenewalFailed appear while they hold.
                  items: {type: object, x-kubernetes-preserve-unknown-fields: true}
