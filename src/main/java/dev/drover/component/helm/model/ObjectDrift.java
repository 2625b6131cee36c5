package dev.drover.component.helm.model;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.data.DataField;
import dev.drover.component.model.json.SecretRedactor;
import dev.drover.component.model.object.KubeObject;
import java.util.List;

/** This record describes how one object of a release differs from the release's manifest. */
public record ObjectDrift(
        @DataField("The object, as KIND NAMESPACE/NAME.") String object,
        @DataField("Whether the object does not exist.") boolean missing,
        @DataField("The paths of the fields that differ.") List<String> fields,

        @DataField("The differences in words, with both values and the field manager of each. Secrets are left out.")
        String description) {
    private static final int MAX_FIELDS_SHOWN = 3;

    public static ObjectDrift ofMissing(String object) {
        return new ObjectDrift(object, /* missing= */ true, List.of(), object + " is missing");
    }

    public static ObjectDrift ofChanged(KubeObject object, List<FieldChange> changes, SecretRedactor secrets) {
        List<String> described = changes.stream()
                .map(change -> change.describeDrift(object.kind(), secrets))
                .toList();
        return new ObjectDrift(
                object.toString(),
                /* missing= */ false,
                changes.stream().map(FieldChange::path).toList(),
                object + ": " + DroverException.listSome(described, MAX_FIELDS_SHOWN, ", "));
    }
}
