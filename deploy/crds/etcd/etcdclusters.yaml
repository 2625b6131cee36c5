apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: etcdclusters.etcd.database.coreos.com
spec:
  group: etcd.database.coreos.com
  scope: Namespaced
  names:
    kind: EtcdCluster
    listKind: EtcdClusterList
    plural: etcdclusters
    singular: etcdcluster
    shortNames: [etcd]
    categories: [drover]
  versions:
    - name: v1beta2
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - {name: Members, type: integer, jsonPath: .status.size}
        - {name: Version, type: string, jsonPath: .status.currentVersion}
        - {name: Database, type: string, jsonPath: .status.database}
        - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
        - {name: Reason, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].reason'}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
        - {name: Message, type: string, priority: 1, jsonPath: '.status.conditions[?(@.type=="Ready")].message'}
      schema:
        openAPIV3Schema:
          type: object
          description: An etcd cluster, with a Pod for each member.
          properties:
            spec:
              type: object
              properties:
                size: {type: integer, description: "The number of members, from 1 to 7."}
                version: {type: string, description: "The version of etcd. The default for a new cluster is 3.5.21, and a cluster keeps the default that it began with. It may rise by one minor version at a time."}
                repository: {type: string, description: "The image without its tag. The tag is v followed by the version. The default is quay.io/coreos/etcd."}
                baseImage: {type: string, description: "An older name for repository."}
                paused: {type: boolean, description: "Whether Drover stops changing and healing the cluster."}
                maintenance: {type: boolean, description: "Whether the cluster compacts its history, has a quota that fits its volumes, is defragmented, and recovers from NOSPACE. The default is true for a new cluster, and a cluster keeps the default that it began with."}
                authSecret: {type: string, description: "A Secret with the password, and optionally the username, of a user with the role root. Drover logs in with it if etcd has authentication on."}
                pod:
                  type: object
                  description: Settings for the members' Pods. An edit restarts the members, one at a time.
                  properties:
                    labels: {type: object, description: "Labels for each Pod. The labels app, etcd_* and drover.dev/uid are reserved.", additionalProperties: {type: string}}
                    annotations: {type: object, description: "Annotations for each Pod.", additionalProperties: {type: string}}
                    nodeSelector: {type: object, description: "The node selector of each Pod.", additionalProperties: {type: string}}
                    affinity: {type: object, x-kubernetes-preserve-unknown-fields: true, description: "The affinity of each Pod."}
                    antiAffinity: {type: boolean, description: "Whether each member requires a node of its own. It applies only if affinity is not set. Otherwise members only prefer separate nodes."}
                    tolerations: {type: array, description: "The tolerations of each Pod.", items: {type: object, x-kubernetes-preserve-unknown-fields: true}}
                    securityContext: {type: object, x-kubernetes-preserve-unknown-fields: true, description: "The security context of each Pod."}
                    resources: {type: object, x-kubernetes-preserve-unknown-fields: true, description: "The resource requests and limits of each container."}
                    etcdEnv: {type: array, description: "More environment variables for etcd.", items: {type: object, x-kubernetes-preserve-unknown-fields: true}}
                    persistentVolumeClaimSpec:
                      type: object
                      description: The spec of each member's PersistentVolumeClaim. Without it, each member gets a volume of the default storage class. A larger size expands the existing volumes.
                      x-kubernetes-preserve-unknown-fields: true
                    ephemeral: {type: boolean, description: "Whether members get no volume, so that a member's data is lost with its Pod."}
                    busyboxImage: {type: string, description: "The image of the init container that waits for the member's DNS name. The default is docker.io/library/busybox:1.28.0-glibc."}
                    DNSTimeoutInSecond: {type: integer, description: "How many seconds a Pod waits for its DNS name. With 0, it waits without limit."}
                    ClusterDomain: {type: string, description: "The suffix that follows .svc in the members' DNS names, such as .cluster.local."}
                TLS:
                  type: object
                  description: The Secrets for mutual TLS. TLS cannot be turned on or off once the cluster exists.
                  properties:
                    static:
                      type: object
                      properties:
                        member:
                          type: object
                          properties:
                            peerSecret: {type: string, description: "A Secret with peer.crt, peer.key and peer-ca.crt."}
                            serverSecret: {type: string, description: "A Secret with server.crt, server.key and server-ca.crt."}
                        operatorSecret: {type: string, description: "A Secret with etcd-client.crt, etcd-client.key and etcd-client-ca.crt."}
                backup: {type: object, x-kubernetes-preserve-unknown-fields: true, description: "This field is refused. Use an EtcdBackup."}
                restore: {type: object, x-kubernetes-preserve-unknown-fields: true, description: "This field is refused. Use an EtcdRestore."}
                selfHosted: {type: object, x-kubernetes-preserve-unknown-fields: true, description: "This field is refused."}
            status:
              type: object
              default: {observedGeneration: -1}
              properties:
                phase: {type: string, description: "Creating, Running, or Failed if fewer members than a quorum have their data."}
                reason: {type: string, description: Why the phase is Failed.}
                controlPaused: {type: boolean, description: Whether spec.paused is set.}
                size: {type: integer, description: The number of members.}
                serviceName: {type: string, description: "The name of the Service for clients."}
                clientPort: {type: integer, description: "The port of the Service for clients."}
                members:
                  type: object
                  description: The members' names, listed by whether each member serves a linearizable read.
                  properties:
                    ready: {type: array, items: {type: string}}
                    unready: {type: array, items: {type: string}}
                currentVersion: {type: string, description: The lowest version among the members.}
                targetVersion: {type: string, description: The version that an upgrade is going to.}
                database: {type: string, description: "The size of the fullest member's database and its quota, such as 20Mi/2Gi."}
                memory:
                  type: object
                  description: The state that Drover stores between reconciles. Do not edit it.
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
                observedGeneration: {type: integer, format: int64, description: "The generation of the resource that the conditions describe."}
                lastHandledRetry: {type: string, description: The last value of drover.dev/retry that was acted on.}
                conditions:
                  type: array
                  description: The conditions Ready, Reconciling and Stalled. Available, Scaling and Upgrading are present while they are true.
                  items: {type: object, x-kubernetes-preserve-unknown-fields: true}
