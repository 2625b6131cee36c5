package dev.drover.component.cloudformation.model;

import dev.drover.component.model.data.DataField;
import dev.drover.component.model.data.PlainData;
import java.util.List;

/** This record holds the progress or the result of one of CloudFormation's drift detections. */
public record StackDrift(
        @DataField("The ID of the detection while it runs, and otherwise empty.")
        String detection,

        @DataField("Why the detection could not start, or could not check every resource. It is empty if it could.")
        String error,

        @DataField(
                "Whether the differences are known. They may be known for only some resources, if there is an error.")
        boolean checked,

        @DataField("What differs from the template.") List<Difference> differences)
        implements PlainData {

    /** This record describes a resource that is gone, or one property that has been changed. */
    public record Difference(
            @DataField("The resource's logical ID in the template.")
            String resource,

            @DataField("CloudFormation's type of the resource.")
            String type,

            @DataField("The path of the property. It is empty if the whole resource is gone.")
            String property,

            @DataField("The value that the template gives the property.")
            String expected,

            @DataField("The value that the property has in AWS.")
            String actual) {

        /** Leaves out the values, because Camel puts objects into error messages and a value may be a secret. */
        @Override
        public String toString() {
            return (resource + " " + property).strip();
        }
    }

    public static StackDrift running(String detection) {
        return new StackDrift(detection, /* error= */ "", /* checked= */ false, List.of());
    }

    public static StackDrift failed(String error) {
        return new StackDrift(/* detection= */ "", error, /* checked= */ false, List.of());
    }
}
