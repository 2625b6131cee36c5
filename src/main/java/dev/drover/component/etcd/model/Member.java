package dev.drover.component.etcd.model;

/**
 * An entry of etcd's member list.
 *
 * @param id in hex, as etcdctl prints it
 * @param started whether it has ever joined. From then on it cannot start again without its data.
 */
public record Member(String id, String peerUrl, boolean started, boolean learner) {

    /** The first label of its host. etcd itself knows the name only of a member that has started. */
    public String name() {
        return peerUrl.replaceFirst("^\\w+://([^.:]*).*", "$1");
    }
}
