package dev.drover.component.cloudformation.model;

import dev.drover.component.model.data.DataField;
import dev.drover.component.model.data.PlainData;

/** This record describes one way in which an update of a stack may lose data, or change more than was edited. */
public record UpdateRisk(
        @DataField("The kind of risk.") Kind kind,

        @DataField(
                "CloudFormation's type of the resource, such as AWS::SQS::Queue. It is empty if the risk concerns a parameter.")
        String resourceType,

        @DataField("What would happen, in words that follow \"the update\".")
        String description)
        implements PlainData {

    /** This enum lists the kinds of risk. Routes compare with these names. */
    public enum Kind {
        Removal,
        Replacement,
        /** CloudFormation can tell only during the update whether it replaces the resource. */
        ConditionalReplacement,
        /** A change set does not show what happens inside a nested stack. */
        NestedStack,
        /** The update lowers a number for which the stack kind's {@code KIND.kind.yaml} sets {@code loweringLoses}. */
        LowerValue,
        /**
         * The built-in template would replace the template of a stack that another tool created, and change a property.
         */
        NewTemplate,
        /** The update sets properties of a resource that has just been imported, whose current values are not known. */
        ImportedResource
    }
}
