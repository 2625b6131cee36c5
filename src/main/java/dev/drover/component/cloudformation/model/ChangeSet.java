package dev.drover.component.cloudformation.model;

import java.util.List;

/**
 * What DescribeChangeSet said.
 *
 * @param destructive each resource that would or might be replaced or removed, in words
 */
public record ChangeSet(State state, String reason, List<String> destructive) {

    public enum State {
        PREPARING,
        /** It changes nothing, which CloudFormation reports as a failure. */
        EMPTY,
        FAILED,
        AVAILABLE,
        EXECUTING,
        /** It has run, or another update has overtaken it. */
        SPENT
    }
}
