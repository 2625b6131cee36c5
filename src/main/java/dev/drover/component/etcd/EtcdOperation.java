package dev.drover.component.etcd;

import static dev.drover.engine.run.OperationEndpoint.OUTPUT;
import static dev.drover.engine.run.OperationSignature.effect;
import static dev.drover.engine.run.OperationSignature.read;

import dev.drover.component.etcd.model.MemberChange;
import dev.drover.component.etcd.model.MemberProbe;
import dev.drover.engine.run.EndpointOption;
import dev.drover.engine.run.Operation;
import dev.drover.engine.run.OperationSignature;

/** This enum declares the operations of {@code etcd:} and their options. */
public enum EtcdOperation implements Operation {
    INSPECT,
    ADD,
    PROMOTE,
    REMOVE,
    MOVE_LEADER,
    COMPACT,
    DEFRAGMENT,
    DISARM;

    public static final EndpointOption.Simple<Object> MEMBERS = EndpointOption.simple(
            "members",
            Object.class,
            "The members to probe, as a list of addresses or as YAML text of that list. Each address has the same shape as the field through of a change.");
    public static final EndpointOption.Simple<MemberChange> CHANGE =
            EndpointOption.simple("change", MemberChange.class, "The change, and the member to send it to.");

    @Override
    public OperationSignature signature() {
        return switch (this) {
            case INSPECT ->
                read("Asks each member for its health, its version and its member list.")
                        .needs(MEMBERS, OUTPUT)
                        .givesListOf(MemberProbe.class);
            case ADD ->
                effect(
                                "Adds a voting member or a learner. It throws RetryableEtcdException until all members have been connected for 5 s.")
                        .needs(CHANGE);
            case PROMOTE ->
                effect(
                                "Promotes a learner to a voting member. It throws RetryableEtcdException until the learner has caught up.")
                        .needs(CHANGE);
            case REMOVE ->
                effect(
                                "Removes a member. It throws RetryableEtcdException while etcd finds that the removal would endanger the quorum.")
                        .needs(CHANGE);
            case MOVE_LEADER -> effect("Makes a member the leader.").needs(CHANGE);
            case COMPACT ->
                effect("Discards the cluster's history before the current revision. Every key keeps its value.")
                        .needs(CHANGE);
            case DEFRAGMENT ->
                effect(
                                "Shrinks the database file of the member that gets the request. That member serves no client meanwhile, and the step waits for up to 5 minutes.")
                        .needs(CHANGE);
            case DISARM ->
                effect("Clears the cluster's NOSPACE alarms, and no other alarm.")
                        .needs(CHANGE);
        };
    }

    /** Returns whether the operation's change must have the ID of a member. */
    boolean needsMemberId() {
        return this == PROMOTE || this == REMOVE || this == MOVE_LEADER;
    }
}
