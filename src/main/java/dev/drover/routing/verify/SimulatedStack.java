package dev.drover.routing.verify;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.drover.component.cloudformation.model.ChangeSet;
import dev.drover.component.cloudformation.model.StackDescription;
import dev.drover.component.cloudformation.model.StackId;
import dev.drover.component.cloudformation.model.StackRequest;
import dev.drover.routing.source.SourceFile;
import dev.drover.routing.source.YamlNode;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Simulates one stack of {@link SimulatedCloudFormation}, with its change sets. */
final class SimulatedStack {
    private static final ChangeSet PREPARING = new ChangeSet(ChangeSet.State.PREPARING, "", List.of(), List.of());

    /** This record holds the parts of a stack that an update replaces and a rollback restores. */
    private record Definition(String template, Map<String, String> parameters, Map<String, String> tags) {
        Definition with(StackRequest request) {
            Map<String, String> values = new HashMap<>(parameters);
            values.keySet().retainAll(request.previous());
            values.putAll(request.parameters());
            return new Definition(
                    request.keepsTemplate() ? template : request.templateBody(),
                    values,
                    request.tags().isEmpty() ? tags : request.tags());
        }

        Definition with(SimulatedCloudFormation.Stack change) {
            return new Definition(
                    change.template().isEmpty() ? template : change.template(),
                    requireNonNullElse(change.parameters(), parameters),
                    requireNonNullElse(change.tags(), change.foreign() ? Map.of() : tags));
        }

        Optional<YamlNode> parsedTemplate() {
            return YamlNode.parse(new SourceFile("the stack's template", template)).stream()
                    .findFirst();
        }

        /**
         * Returns the parameters as AWS reports them, with the template's default for each parameter that was not sent.
         */
        Map<String, String> parametersWithDefaults() {
            Map<String, String> values = new HashMap<>(parameters);
            parsedTemplate().flatMap(root -> root.get("Parameters")).stream()
                    .flatMap(declared -> declared.fields().stream())
                    .forEach(parameter -> values.putIfAbsent(parameter.key(), parameter.text("Default")));
            return values;
        }
    }

    private final StackId id;
    private final Map<String, ChangeSet> changeSets = new HashMap<>();
    private final Map<String, StackRequest> changeSetRequests = new HashMap<>();
    private Definition definition;
    private Optional<Definition> beforeUpdate = Optional.empty();
    private Instant changedAt;
    private String status = "CREATE_COMPLETE";
    private String reason = "";
    private String failure = "";
    private String executedChangeSetId = "";
    private boolean rollbackDisabled;
    private List<String> capabilities = List.of();
    private Map<String, String> outputs = Map.of();

    SimulatedStack(StackId id, Instant createdAt, Map<String, String> tags) {
        this.id = id;
        this.changedAt = createdAt;
        this.definition = new Definition("", Map.of(), tags);
    }

    /** Returns whether the stack has this name or id. A deleted stack frees its name, but keeps its id. */
    boolean isKnownAs(String nameOrId) {
        return id.arn().equals(nameOrId) || (id.name().equals(nameOrId) && !status.equals("DELETE_COMPLETE"));
    }

    void update(SimulatedCloudFormation.Stack change) {
        status = change.status().isEmpty() ? status : change.status();
        failure = change.failure();
        reason = change.reason().isEmpty() ? failure : change.reason();
        rollbackDisabled |= change.rollbackDisabled();
        outputs = requireNonNullElse(change.outputs(), outputs);
        if (status.equals("UPDATE_ROLLBACK_COMPLETE")) {
            definition = beforeUpdate.orElse(definition);
        } else if (status.equals("UPDATE_COMPLETE")) {
            beforeUpdate = Optional.empty();
        }
        definition = definition.with(change);
    }

    void start(String statusInProgress) {
        status = statusInProgress;
        reason = "";
    }

    void create(StackRequest request) {
        definition = definition.with(request);
        capabilities = request.capabilities();
        start("CREATE_IN_PROGRESS");
    }

    void createChangeSet(StackRequest request) {
        changeSetRequests.put(request.token(), request);
        setChangeSet(request.token(), PREPARING);
    }

    void setChangeSet(String name, ChangeSet result) {
        changeSets.put(name, result);
    }

    Optional<ChangeSet> changeSet(String name) {
        return Optional.ofNullable(changeSets.get(name));
    }

    void deleteChangeSet(String name) {
        changeSets.remove(name);
    }

    /** Starts the update. As in AWS, this discards the stack's other change sets. */
    void executeChangeSet(String name) {
        beforeUpdate = Optional.of(definition);
        definition = Optional.ofNullable(changeSetRequests.get(name))
                .map(definition::with)
                .orElse(definition);
        changeSets.clear();
        executedChangeSetId = "arn:aws:cloudformation:%s:%s:changeSet/%s/1".formatted(id.region(), id.account(), name);
        // Routes tell a stack's updates apart by changedAt. A test case's clock may stand still, so a second is added
        // instead of reading the clock.
        changedAt = changedAt.plusSeconds(1);
        start("UPDATE_IN_PROGRESS");
    }

    String failure() {
        return failure;
    }

    /** Returns the template, or empty if the case described the stack without a template. */
    Optional<String> template() {
        return definition.template().isEmpty() ? Optional.empty() : Optional.of(definition.template());
    }

    StackDescription.Stack describe() {
        return new StackDescription.Stack(
                id,
                status,
                reason,
                changedAt,
                executedChangeSetId,
                rollbackDisabled,
                definition.parametersWithDefaults(),
                outputs,
                definition.tags(),
                capabilities,
                /* lastUpdateId= */ "");
    }

    /** Returns the fields that {@code expect.stack} can name. */
    Map<String, Object> fields() {
        return Map.of(
                "name",
                id.name(),
                "status",
                status,
                "capabilities",
                capabilities,
                "parameters",
                definition.parametersWithDefaults(),
                "tags",
                definition.tags(),
                "template",
                definition.parsedTemplate().map(SimulatedStack::plainValue).orElse(""));
    }

    /**
     * Converts YAML to plain values. {@link YamlNode#value} cannot be used, because it refuses CloudFormation's short
     * forms such as {@code !Ref}.
     */
    private static Object plainValue(YamlNode node) {
        if (node.isScalar()) {
            return node.text();
        }
        return node.isList()
                ? node.items().stream().map(SimulatedStack::plainValue).toList()
                : node.fields().stream().collect(toMap(YamlNode::key, SimulatedStack::plainValue));
    }
}
