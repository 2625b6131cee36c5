package dev.drover.capability.releases;

import dev.drover.component.helm.model.ObjectDrift;
import dev.drover.component.model.data.DataField;
import java.util.List;

/** This record is the field {@code drift} of the route variable {@code release}, for a release that has drifted. */
public record ObservedDrift(
        @DataField("The drifted objects that Drover can correct. It is empty if they could not be read this time.")
        List<ObjectDrift> objects,

        @DataField("Whether an object is missing.") boolean missing,

        @DataField(
                "Whether the release itself was uninstalled or given another revision by hand, which only a target cluster reports.")
        boolean releaseChanged,

        @DataField("Whether no earlier reconcile has reported these objects and fields.")
        boolean unreported) {

    @DataField("The names of those objects, for helm:correct.")
    public List<String> names() {
        return objects.stream().map(ObjectDrift::object).toList();
    }

    @DataField("Whether there is such an object.")
    public boolean correctable() {
        return !objects.isEmpty();
    }
}
