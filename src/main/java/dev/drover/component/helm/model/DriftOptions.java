package dev.drover.component.helm.model;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.data.DataField;
import dev.drover.component.model.json.JsonPointer;
import java.util.List;

/** This record holds the field {@code drift} of a release's spec. Drift is a change to the release's objects by hand. */
public record DriftOptions(
        @DataField("What happens when the objects drift. The default is report.")
        Mode mode,

        @DataField("The fields that may differ from the chart.")
        List<IgnoreRule> ignore) {
    public static final DriftOptions DEFAULT = new DriftOptions(Mode.report, List.of());

    /** The constants are spelt as in a spec. */
    public enum Mode {
        correct,
        report,
        disabled;

        @JsonCreator
        static Mode of(String text) {
            return ReleaseOptions.choice("drift.mode", text, values());
        }
    }

    /** This record names fields that are not compared. A selector that is not set is "", and matches every object. */
    public record IgnoreRule(
            @DataField("The kind of the objects.") String kind,
            @DataField("The name of the object.") String name,

            @DataField("JSON pointers, such as /spec/replicas. The empty pointer stands for the whole object.")
            List<String> paths) {}

    public DriftOptions {
        mode = requireNonNullElse(mode, Mode.report);
        for (int i = 0; i < ignore.size(); i++) {
            String field = "drift.ignore[%d].paths".formatted(i);
            if (ignore.get(i).paths().isEmpty()) {
                throw new DroverException(field + " is empty. List the fields to ignore, such as /spec/replicas");
            }
            ignore.get(i).paths().forEach(path -> JsonPointer.parse(field, path));
        }
    }

    /** Returns the fields to ignore in an object. */
    public List<JsonPointer> ignoredIn(String kind, String name) {
        return ignore.stream()
                .filter(rule -> rule.kind().isEmpty() || rule.kind().equalsIgnoreCase(kind))
                .filter(rule -> rule.name().isEmpty() || rule.name().equals(name))
                .flatMap(rule -> rule.paths().stream())
                .map(path -> JsonPointer.parse("drift.ignore", path))
                .toList();
    }
}
