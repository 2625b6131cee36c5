package dev.drover.capability.stacks;

import static java.util.Objects.requireNonNull;

import dev.drover.component.cloudformation.model.ChangeSet;
import dev.drover.component.cloudformation.model.StackDescription;
import dev.drover.component.cloudformation.model.StackRequest;
import dev.drover.component.cloudformation.model.UpdateRisk;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Imports an existing AWS resource in three steps, because CloudFormation refuses an import that also sets a stack's
 * tags, role or outputs:
 *
 * <ol>
 *   <li>The stack is created with its tags and role, and with only a placeholder in it.
 *   <li>A change set imports the resource, which changes nothing in AWS. The resource is retained.
 *   <li>An ordinary update, which waits for approval, gives the stack the kind's template.
 * </ol>
 *
 * <p>A parameter of the stack says which step it has reached, so a crash or a re-created resource loses nothing.
 */
final class StackImport {
    private static final String STEP = "DroverImportStep";
    private static final String EMPTY = "empty";
    private static final String IMPORTED = "imported";
    private static final String PLACEHOLDER = "DroverImportPlaceholder";

    static final StackTemplate EMPTY_TEMPLATE = StackTemplate.parse("""
            Parameters:
              %s: {Type: String, Default: %s}
            Resources:
              %s: {Type: "AWS::CloudFormation::WaitConditionHandle"}
            """.formatted(STEP, EMPTY, PLACEHOLDER));

    private StackImport() {}

    /** Whether the stack has begun an import, and does not have the kind's template yet. */
    static boolean isUnderWay(DesiredStack desired, StackDescription.Stack stack) {
        return desired.kind.mapping().importable() != null && stack.parameters().containsKey(STEP);
    }

    /** Whether the next change set imports. If the resource no longer asks for that, an update creates the resource. */
    static boolean isNext(ObservedStack observed) {
        return hasStep(observed, EMPTY)
                && observed.desired.inputs instanceof StackInputs.Resolved inputs
                && inputs.importName().isPresent();
    }

    /** Turns the request for an update to the kind's template into the request for the import. */
    static StackRequest request(ObservedStack observed, StackInputs.Resolved inputs, StackRequest update) {
        StackKind.Importable importable =
                requireNonNull(observed.desired.kind.mapping().importable());
        KindFilePlaceholders placeholders = new KindFilePlaceholders(
                observed.stack().stackId(), Map.of("name", inputs.importName().orElseThrow()));
        Map<String, String> parameters = new TreeMap<>(update.parameters());
        parameters.put(STEP, IMPORTED);
        StackTemplate template =
                inputs.template().reducedTo(importable.resource(), importable.properties(), EMPTY_TEMPLATE);
        return new StackRequest(
                        update.stack(),
                        update.token(),
                        template.text(),
                        /* templateUrl= */ "",
                        parameters,
                        update.previous(),
                        /* tags= */ Map.of())
                .withImport(new StackRequest.ResourceImport(
                        importable.resource(),
                        template.typeOf(importable.resource()),
                        placeholders.expandAll(importable.identifier())));
    }

    /** Whether a risk is only that the placeholder goes. */
    static boolean concernsPlaceholder(ObservedStack observed, UpdateRisk risk) {
        return observed.importing() && risk.resourceType().equals(EMPTY_TEMPLATE.typeOf(PLACEHOLDER));
    }

    /** Returns the risk of the last step, which is the first to change the imported resource. */
    static Optional<UpdateRisk> risk(ObservedStack observed, StackInputs.Resolved inputs, ChangeSet changeSet) {
        if (!hasStep(observed, IMPORTED)) {
            return Optional.empty();
        }
        String resource =
                requireNonNull(observed.desired.kind.mapping().importable()).resource();
        List<String> properties = changeSet.modified().stream()
                .filter(change -> change.resource().equals(resource))
                .flatMap(change -> change.properties().stream())
                .toList();
        return Optional.of(new UpdateRisk(
                UpdateRisk.Kind.ImportedResource,
                inputs.template().typeOf(resource),
                "would set %s of the imported %s as the spec and its defaults say, whatever they are now"
                        .formatted(properties.isEmpty() ? "the tags" : String.join(", ", properties), resource)));
    }

    private static boolean hasStep(ObservedStack observed, String step) {
        return observed.importing() && step.equals(observed.stack().parameters().get(STEP));
    }
}
