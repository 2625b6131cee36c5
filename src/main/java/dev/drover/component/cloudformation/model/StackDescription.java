package dev.drover.component.cloudformation.model;

import dev.drover.component.model.data.DataField;
import dev.drover.component.model.data.Observation;
import dev.drover.component.model.data.PlainData;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** This record holds the result of DescribeStacks. */
public record StackDescription(
        @DataField("The stack. It is null if AWS has answered that the stack does not exist, or if the state is BUSY.")
        @Nullable
        Stack stack,

        @DataField("When AWS answered.") Instant seenAt,

        @DataField("When to ask again, if the state is BUSY.") @Nullable
        Instant retryAt)
        implements Observation, PlainData {

    /** Creates the description of an answer from AWS. */
    public StackDescription(@Nullable Stack stack, Instant seenAt) {
        this(stack, seenAt, /* retryAt= */ null);
    }

    /** Returns the result of a call that was not made, because the account has enough calls under way. */
    public static StackDescription busy(Instant now, Instant retryAt) {
        return new StackDescription(/* stack= */ null, now, retryAt);
    }

    @Override
    @DataField(
            "The stack's status, NOT_FOUND if there is no such stack, or BUSY if the option unlessBusy has put the call off.")
    public String state() {
        return retryAt != null ? "BUSY" : stack == null ? "NOT_FOUND" : stack.status();
    }

    @Override
    @DataField("The reason for the stack's status, which may be empty.")
    public String detail() {
        return stack == null ? "" : stack.reason();
    }

    /** This record describes one stack. Routes do not see its parameters, since a parameter may be a secret. */
    public record Stack(
            StackId stackId,

            @DataField("CloudFormation's status, such as CREATE_COMPLETE.")
            String status,

            @DataField("The reason for the stack's status, which may be empty.")
            String reason,

            @DataField("When the stack's last update began, or else when the stack was created.")
            Instant changedAt,

            @DataField("The ARN of the change set that was last executed. It is empty if no change set was executed.")
            String changeSetId,

            @DataField("Whether rollback is disabled, so that a failed create keeps the resources that it has created.")
            boolean rollbackDisabled,

            Map<String, String> parameters,

            @DataField("The values of the stack's outputs, by name.")
            Map<String, String> outputs,

            @DataField("The stack's tags.") Map<String, String> tags,

            @DataField("The capabilities that were acknowledged for the stack.")
            List<String> capabilities,

            @DataField("The ID of the stack's last update operation. It is empty if AWS names none.")
            String lastUpdateId)
            implements PlainData {

        @DataField("The stack's ARN, which no other stack ever has.")
        public String id() {
            return stackId.arn();
        }

        @DataField("The stack's name, which another stack may reuse after this stack is deleted.")
        public String name() {
            return stackId.name();
        }

        @DataField("The URL of the stack's page in the AWS console.")
        public String consoleUrl() {
            return stackId.consoleUrl();
        }

        /** Leaves out the parameters, because Camel puts values into error messages and a parameter may be a secret. */
        @Override
        public String toString() {
            return name() + " " + status;
        }
    }
}
