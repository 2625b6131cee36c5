# A member's Pod. Drover adds its name, labels and owner, the volume etcd-data, TLS, all of spec.pod, the
# settings of spec.maintenance, and the probes from etcd-http-probes.template.yaml or etcd-exec-probes.template.yaml.
# A placeholder is filled in after the file is parsed, so no value needs quoting.
apiVersion: v1
kind: Pod
spec:
  hostname: ${member}
  subdomain: ${cluster}
  restartPolicy: Always
  automountServiceAccountToken: false
  enableServiceLinks: false
  initContainers:
    # Peers refuse a member until its name leads to this very Pod. Not every nslookup tries the search domains.
    - name: check-dns
      image: ${busyboxImage}
      command:
        - sh
        - -c
        - |
          domains=$(sed -n 's/^search//p' /etc/resolv.conf)
          start=$(date +%s)
          while [ "$TIMEOUT" = 0 ] || [ "$(expr "$(date +%s)" - "$start")" -lt "$TIMEOUT" ]; do
            for domain in $domains ""; do
              nslookup "$HOST.$domain" 2>/dev/null | grep -qwF "$ADDRESS" && exit 0
            done
            sleep 1
          done
          echo "DNS does not know $HOST" | tee /dev/termination-log
          exit 1
      env:
        - {name: HOST, value: "${host}"}
        - {name: TIMEOUT, value: "${dnsTimeout}"}
        - {name: ADDRESS, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
      securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
  containers:
    - name: etcd
      image: ${image}
      command: [/usr/local/bin/etcd]
      env:
        - {name: ETCD_NAME, value: "${member}"}
        - {name: ETCD_DATA_DIR, value: /var/etcd/data}
        - {name: ETCD_LISTEN_PEER_URLS, value: "${peerScheme}://0.0.0.0:2380"}
        - {name: ETCD_LISTEN_CLIENT_URLS, value: "${clientScheme}://0.0.0.0:2379"}
        - {name: ETCD_INITIAL_ADVERTISE_PEER_URLS, value: "${peerUrl}"}
        - {name: ETCD_ADVERTISE_CLIENT_URLS, value: "${clientScheme}://${host}:2379"}
        - {name: ETCD_INITIAL_CLUSTER, value: "${initialCluster}"}
        - {name: ETCD_INITIAL_CLUSTER_TOKEN, value: "${token}"}
        # "new" only until the founding is recorded, so that a first member which loses its data cannot start empty.
        - name: ETCD_INITIAL_CLUSTER_STATE
          valueFrom: {fieldRef: {fieldPath: "metadata.annotations['drover.dev/cluster-state']"}}
        - {name: ETCDCTL_API, value: "3"}
      ports:
        - {name: client, containerPort: 2379}
        - {name: server, containerPort: 2380}
      volumeMounts:
        - {name: etcd-data, mountPath: /var/etcd}
      securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
