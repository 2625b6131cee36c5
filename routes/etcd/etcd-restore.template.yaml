# The init containers and the volume that are added to the first Pod of a restored cluster.
# They all run again when its node restarts, and must then leave the member's data alone.
apiVersion: v1
kind: Pod
spec:
  initContainers:
    - name: fetch
      image: ${fetchImage}
      command:
        - sh
        - -c
        - |
          cd /snapshot
          [ -e db ] && exit 0
          # The URL goes in on standard input, where no process list shows it.
          echo "url = \"$URL\"" | curl --config - --fail --silent --show-error --globoff --retry 2 \
            --connect-timeout 10 --speed-limit 1024 --speed-time 30 --output part && mv part db
      env:
        - name: URL
          valueFrom: {secretKeyRef: {name: "${secret}", key: url, optional: true}}
      terminationMessagePolicy: FallbackToLogsOnError
      volumeMounts:
        - {name: snapshot, mountPath: /snapshot}
      securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
    - name: clear
      image: ${busyboxImage}
      command: [rm, -rf, /var/etcd/restored]
      volumeMounts:
        - {name: etcd-data, mountPath: /var/etcd}
      securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
    - name: restore
      image: ${image}
      command:
        - /usr/local/bin/${program}
        - snapshot
        - restore
        - /snapshot/db
        - --data-dir=/var/etcd/restored
        - --name=${member}
        - --initial-advertise-peer-urls=${peerUrl}
        - --initial-cluster=${member}=${peerUrl}
        - --initial-cluster-token=${token}
      env:
        - {name: ETCDCTL_API, value: "3"}
      terminationMessagePolicy: FallbackToLogsOnError
      volumeMounts:
        - {name: snapshot, mountPath: /snapshot}
        - {name: etcd-data, mountPath: /var/etcd}
      securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
    - name: place
      image: ${busyboxImage}
      command: [sh, -c, "cd /var/etcd && if [ -e data ]; then rm -rf restored; else mv restored data; fi"]
      volumeMounts:
        - {name: etcd-data, mountPath: /var/etcd}
      securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
  volumes:
    - {name: snapshot, emptyDir: {}}
