package dev.drover.component.model.connection;

import dev.drover.component.model.data.DataField;
import dev.drover.component.model.data.Observation;
import dev.drover.component.model.data.PlainData;

/** This record tells a route whether Drover can reach a target cluster, which is a cluster that a kubeconfig names. */
public record ConnectionStatus(
        @DataField(
                "The state is Connecting until the first attempt to connect has ended. It is Forbidden if drover.egress.allow does not allow the server.")
        State state,

        @DataField("Why the connection is not Up.") String detail,

        @DataField(
                "The UID of the cluster's namespace kube-system, which distinguishes the cluster from a later cluster at the same address.")
        String clusterId,

        @DataField(
                "The one namespace that the kubeconfig is confined to, whose UID is then the clusterId. It is empty if the kubeconfig may read kube-system.")
        String namespace)
        implements Observation, PlainData {
    public static final ConnectionStatus CONNECTING = new ConnectionStatus(State.Connecting, "", "", "");

    /** Returns the namespace whose UID is the cluster's ID. */
    public String identifyingNamespace() {
        return namespace.isEmpty() ? "kube-system" : namespace;
    }

    /** Routes compare the variable {@code state} with these names. */
    public enum State {
        Connecting,
        Up,
        Down,
        Forbidden
    }
}
