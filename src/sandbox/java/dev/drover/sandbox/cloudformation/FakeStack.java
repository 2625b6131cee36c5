package dev.drover.sandbox.cloudformation;

import dev.drover.component.model.json.Json;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Simulates one stack and its operations. An operation begins at once, and makes progress each time that
 * {@link FakeCloudFormation} calls {@link #advance}.
 */
final class FakeStack {
    static final String TYPE = "AWS::CloudFormation::Stack";

    record ChangeSet(
            ResolvedTemplate target,
            DeploymentDiff changes,
            List<String> topics,
            Map<String, String> tags,
            AtomicBoolean described,
            List<String> capabilities,
            Set<String> imported,
            List<TemplateChecks.Finding> findings) {}

    final String name;
    final String id;
    final AccountRegion location;
    final Map<String, Map<String, String>> changedByHand = new HashMap<>();
    final Set<String> deletedByHand = new HashSet<>();
    List<String> capabilities = List.of();

    /** The type and the ID of the last create or update. */
    Map<String, String> lastOperation = operation("CREATE_STACK");

    /** What early validation found wrong with the create. */
    List<TemplateChecks.Finding> findings = List.of();

    final Instant createdAt = now();
    final Deque<Map<String, String>> events = new ArrayDeque<>();
    final Map<String, ChangeSet> changeSets = new HashMap<>();
    ResolvedTemplate template;
    Map<String, String> tags;
    List<String> topics;
    String status = "";
    String reason = "";
    String role = "";
    String changeSetId = "";
    /** Whether the stack's creation has succeeded, so that it has outputs. */
    boolean live;

    @Nullable
    Instant updatedAt;

    private final QueuePolicies policies;
    private final NamedResources named;
    private final Function<StackFault, Optional<String>> faults;
    private final BiConsumer<List<String>, Map<String, String>> notify;
    // CloudFormation's notifications have the text "null" where an operation has no client token.
    private String token = "null";
    private @Nullable Runnable nextStep;

    FakeStack(
            AccountRegion location,
            String name,
            ResolvedTemplate template,
            Map<String, String> tags,
            List<String> topics,
            QueuePolicies policies,
            NamedResources named,
            Function<StackFault, Optional<String>> faults,
            BiConsumer<List<String>, Map<String, String>> notify) {
        this.name = name;
        this.location = location;
        this.named = named;
        this.id = location.arn("cloudformation", "stack/%s/%s".formatted(name, UUID.randomUUID()));
        this.template = template;
        this.tags = tags;
        this.topics = topics;
        this.policies = policies;
        this.faults = faults;
        this.notify = notify;
    }

    /** Runs the next step of the operation in progress, if there is such an operation. */
    void advance() {
        Runnable step = nextStep;
        nextStep = null;
        if (step != null) {
            step.run();
        }
    }

    void create(String clientToken, boolean retainExceptOnCreate) {
        begin("CREATE_IN_PROGRESS", clientToken, () -> {
            findings = TemplateChecks.validate(this, template, named, Set.of());
            if (!findings.isEmpty()) {
                // No resource has been touched, so there are only events of the stack.
                setStatus(
                        "ROLLBACK_IN_PROGRESS",
                        "Validation failed with %d error(s). Call DescribeEvents to retrieve the full list of issues."
                                .formatted(findings.size()));
                nextStep = () -> setStatus("ROLLBACK_COMPLETE", "");
                return;
            }
            policies.applyCreate(template);
            if (emitResourceEvents("CREATE", faults.apply(StackFault.CREATE))) {
                live = true;
                named.apply(this, /* before= */ null, template);
                setStatus("CREATE_COMPLETE", "");
            } else {
                policies.applyDelete(template, !retainExceptOnCreate);
                rollBack("ROLLBACK");
            }
        });
    }

    void update(ChangeSet changeSet, String clientToken) {
        Instant updatedBefore = updatedAt;
        String changeSetBefore = changeSetId;
        updatedAt = now();
        lastOperation = operation("UPDATE_STACK");
        // Find the name of the change set that is being executed, and keep its ARN.
        changeSets.forEach((setName, each) -> changeSetId =
                each.equals(changeSet) ? "arn:aws:cloudformation:::changeSet/" + setName + "/1" : changeSetId);
        topics = changeSet.topics();
        capabilities = changeSet.capabilities();
        changeSets.clear();
        if (!changeSet.imported().isEmpty()) {
            begin("IMPORT_IN_PROGRESS", clientToken, () -> {
                named.apply(this, template, changeSet.target());
                template = changeSet.target();
                setStatus("IMPORT_COMPLETE", "");
            });
            return;
        }
        Optional<String> replacementError = changeSet.changes().all().stream()
                .filter(DeploymentDiff.Change::replaces)
                .flatMap(change -> template
                        .customName(change.id())
                        .filter(custom -> custom.equals(changeSet.target().physicalName(change.id())))
                        .stream())
                .map(
                        "CloudFormation cannot update a stack when a custom-named resource requires replacing. Rename %s and update the stack again."
                                ::formatted)
                .findFirst();
        begin("UPDATE_IN_PROGRESS", clientToken, () -> {
            if (!emitResourceEvents("UPDATE", faults.apply(StackFault.UPDATE).or(() -> replacementError))) {
                // AWS does not say what these are after a rollback, so the fake takes the case that tells a client
                // least.
                updatedAt = updatedBefore;
                changeSetId = changeSetBefore;
                rollBack("UPDATE_ROLLBACK");
                return;
            }
            ResolvedTemplate before = template;
            template = changeSet.target();
            tags = changeSet.tags();
            policies.applyUpdate(before, template);
            named.apply(this, before, template);
            setStatus("UPDATE_COMPLETE_CLEANUP_IN_PROGRESS", "");
            nextStep = () -> {
                changeSet.changes().all().stream()
                        .filter(change -> change.action().equals("Remove") || change.replaces())
                        .forEach(change -> emitEvent(
                                change.id(),
                                change.type(),
                                before.physicalName(change.id()),
                                change.retained() ? "DELETE_SKIPPED" : "DELETE_COMPLETE",
                                ""));
                setStatus("UPDATE_COMPLETE", "");
            };
        });
    }

    void rollBack(String statusPrefix) {
        setStatus(
                statusPrefix + "_IN_PROGRESS",
                "The following resource(s) failed: [%s]."
                        .formatted(template.resources.keySet().iterator().next()));
        nextStep = () -> faults.apply(StackFault.ROLLBACK)
                .ifPresentOrElse(
                        why -> setStatus(statusPrefix + "_FAILED", why),
                        () -> setStatus(statusPrefix + "_COMPLETE", ""));
    }

    void delete() {
        String before = status;
        begin(
                "DELETE_IN_PROGRESS",
                "null",
                () -> faults.apply(StackFault.EXPORT_IN_USE).ifPresentOrElse(why -> setStatus(before, why), () -> {
                    boolean deleted = emitResourceEvents("DELETE", faults.apply(StackFault.DELETE));
                    if (deleted && live) {
                        policies.applyDelete(template, /* keepRetained= */ true);
                        named.apply(this, template, /* after= */ null);
                    }
                    setStatus(
                            deleted ? "DELETE_COMPLETE" : "DELETE_FAILED",
                            deleted ? "" : "The following resource(s) failed to delete.");
                }));
    }

    void setStatus(String newStatus, String why) {
        status = newStatus;
        reason = why;
        emitEvent(name, TYPE, id, newStatus, why);
    }

    private void begin(String newStatus, String clientToken, Runnable end) {
        token = clientToken;
        setStatus(newStatus, "User Initiated");
        nextStep = end;
    }

    /**
     * Emits the events of each resource, and returns whether the operation succeeded. In a failure the last resource
     * gets the real cause and the others are cancelled, so that the events of the cancelled resources come before the
     * event with the real cause.
     */
    private boolean emitResourceEvents(String verb, Optional<String> failure) {
        List<String> ids = List.copyOf(template.resources.keySet());
        template.resources.forEach((logical, resource) -> {
            String physical = template.physicalName(logical);
            emitEvent(logical, resource.type(), physical, verb + "_IN_PROGRESS", "");
            String why = failure.map(
                            cause -> logical.equals(ids.get(ids.size() - 1)) ? cause : "Resource creation cancelled")
                    .orElse("");
            emitEvent(logical, resource.type(), physical, verb + (failure.isPresent() ? "_FAILED" : "_COMPLETE"), why);
        });
        return failure.isEmpty();
    }

    private void emitEvent(String logical, String type, String physical, String eventStatus, String why) {
        ResolvedTemplate.Resource resource = template.resources.get(logical);
        Map<String, String> event = new LinkedHashMap<>();
        event.put("StackId", id);
        event.put("Timestamp", now().toString());
        event.put("EventId", UUID.randomUUID().toString());
        event.put("LogicalResourceId", logical);
        event.put("Namespace", location.account());
        event.put("PhysicalResourceId", physical);
        event.put("ResourceProperties", resource == null ? "null" : Json.text(resource.properties()) + "\n");
        event.put("ResourceStatus", eventStatus);
        event.put("ResourceStatusReason", why);
        event.put("ResourceType", type);
        event.put("StackName", name);
        event.put("ClientRequestToken", token);
        events.addFirst(event);
        notify.accept(topics, event);
    }

    private static Map<String, String> operation(String type) {
        return Map.of("OperationType", type, "OperationId", UUID.randomUUID().toString());
    }

    private static Instant now() {
        return Instant.now().truncatedTo(ChronoUnit.MILLIS);
    }
}
