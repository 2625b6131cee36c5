package dev.drover.routing.verify;

import static dev.drover.component.cloudformation.CloudFormationOperation.CHANGE_SET;
import static dev.drover.component.cloudformation.CloudFormationOperation.REQUEST;
import static dev.drover.component.cloudformation.CloudFormationOperation.STACK;
import static dev.drover.component.cloudformation.CloudFormationOperation.TOPIC;

import dev.drover.component.cloudformation.CloudFormationOperation;
import dev.drover.component.cloudformation.model.AwsTarget;
import dev.drover.component.cloudformation.model.ChangeSet;
import dev.drover.component.cloudformation.model.StackDescription;
import dev.drover.component.cloudformation.model.StackDrift;
import dev.drover.component.cloudformation.model.StackId;
import dev.drover.component.cloudformation.model.StackRequest;
import dev.drover.component.cloudformation.model.SubscriptionStatus;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.ownership.ManagedObjectLabels;
import dev.drover.engine.run.OperationEndpoint;
import dev.drover.engine.run.ReconcileContext;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/**
 * Simulates CloudFormation and its stacks. An operation stays in progress until a step of the test case ({@link
 * RouteCase}) says how the operation ends. A case does not name its stacks or change sets, so what the case describes
 * applies to the next stack or change set that a route asks about.
 */
final class SimulatedCloudFormation implements Simulation {
    private static final Duration INITIAL_STACK_AGE = Duration.ofDays(1);
    private static final String OWN_LOCATION = "us-east-1:123456789012";
    private static final String TOPIC = "arn:aws:sns:us-east-1:123456789012:notifications";

    /**
     * This record holds a stack as a case describes it. If the stack does not exist yet, the simulation creates it,
     * dated one day back and with the ownership tags of the Kubernetes resource that is being reconciled.
     *
     * @param failure the first AWS resource that failed, and why
     * @param reason the reason of the stack's status; if empty, the failure is used
     * @param foreign whether the stack has no tags, as when another tool created it
     * @param missing whether AWS no longer knows the stack, even by its id
     * @param busy whether the account puts off the next describe-stack that may be put off
     * @param drift what a drift detection finds from now on
     * @param driftError why a drift detection fails from now on
     * @param unconfirmed whether the stack's SNS subscription waits for its confirmation
     */
    record Stack(
            String status,
            String failure,
            String reason,
            @Nullable Map<String, String> outputs,
            @Nullable Map<String, String> parameters,
            @Nullable Map<String, String> tags,
            String template,
            boolean rollbackDisabled,
            boolean foreign,
            boolean missing,
            boolean busy,
            List<StackDrift.Difference> drift,
            String driftError,
            boolean unconfirmed) {}

    /**
     * This record says that S3 already holds a copy of the template.
     *
     * @param foreign whether another cluster uploaded the copy
     */
    record StoredTemplate(boolean foreign) {}

    private final InstantSource clock;
    private final SimulatedTemplateBucket bucket = new SimulatedTemplateBucket();
    private final List<SimulatedStack> stacks = new ArrayList<>();
    private final List<Stack> pendingChanges = new ArrayList<>();
    private Optional<ChangeSet> pendingChangeSet = Optional.empty();
    private Optional<SimulatedStack> lastUsed = Optional.empty();
    private int stacksCreated;
    private Stack lastGiven = Json.convert(Map.of(), Stack.class);
    private boolean busy;
    private String location = OWN_LOCATION;

    SimulatedCloudFormation(InstantSource clock) {
        this.clock = clock;
    }

    @Override
    public synchronized void update(GivenState observed) {
        Optional.ofNullable(observed.stack()).ifPresent(given -> {
            pendingChanges.add(given);
            lastGiven = given;
            busy = given.busy();
        });
        pendingChangeSet = Optional.ofNullable(observed.changeSet())
                .map(GivenChangeSet::toChangeSet)
                .or(() -> pendingChangeSet);
        bucket.update(observed);
    }

    @Override
    public synchronized @Nullable Object answer(OperationEndpoint<?> endpoint, Exchange exchange) {
        // Drover's own account always has the same region here, so that a case does not depend on AWS_REGION.
        location = exchange.getVariable(AwsTarget.VARIABLE) instanceof AwsTarget target
                        && target.accountId().isPresent()
                ? target.region() + ":" + target.accountId().orElseThrow()
                : OWN_LOCATION;
        if (busy
                && endpoint.operation() == CloudFormationOperation.DESCRIBE_STACK
                && endpoint.option(CloudFormationOperation.UNLESS_BUSY, exchange)
                        .orElse(false)) {
            busy = false;
            return StackDescription.busy(clock.instant(), clock.instant().plusSeconds(1));
        }
        return switch (endpoint.operation().uriName()) {
            case "connect" -> TOPIC;
            case "detect-drift" ->
                lastGiven.driftError().isEmpty()
                        ? StackDrift.running("detection")
                        : StackDrift.failed(lastGiven.driftError());
            case "describe-drift" ->
                new StackDrift(/* detection= */ "", lastGiven.driftError(), /* checked= */ true, lastGiven.drift());
            case "describe-subscription" -> new SubscriptionStatus(lastGiven.unconfirmed(), /* error= */ "");
            case "get-template-copy", "put-template", "delete-template" -> bucket.answer(endpoint, exchange);
            case "describe-stack" -> describe(endpoint.required(STACK, exchange), exchange);
            case "create-stack" -> create(endpoint.required(REQUEST, exchange));
            case "create-change-set" -> {
                StackRequest request = endpoint.required(REQUEST, exchange);
                find(request.stack()).orElseThrow().createChangeSet(request);
                yield null;
            }
            default -> {
                Optional<SimulatedStack> stack = find(endpoint.required(STACK, exchange));
                yield stack.isPresent() ? answerAbout(stack.get(), endpoint, exchange) : null;
            }
        };
    }

    /** Removes all stacks and template copies. */
    synchronized void reset() {
        stacks.clear();
        stacksCreated = 0;
        lastUsed = Optional.empty();
        bucket.reset();
    }

    /** Returns the stack that was last described or created, with the fields that {@code expect.stack} can name. */
    synchronized Optional<Map<String, Object>> lastStack() {
        return lastUsed.map(SimulatedStack::fields);
    }

    private @Nullable Object answerAbout(SimulatedStack stack, OperationEndpoint<?> endpoint, Exchange exchange) {
        String changeSet = endpoint.option(CHANGE_SET, exchange).orElse("");
        switch (endpoint.operation().uriName()) {
            case "describe-failure" -> {
                return stack.failure();
            }
            case "get-template" -> {
                return stack.template().orElse(null);
            }
            case "describe-change-set" -> {
                pendingChangeSet.ifPresent(result -> stack.setChangeSet(changeSet, result));
                pendingChangeSet = Optional.empty();
                return stack.changeSet(changeSet).orElse(null);
            }
            case "execute-change-set" -> stack.executeChangeSet(changeSet);
            case "delete-change-set" -> stack.deleteChangeSet(changeSet);
            case "delete-stack" -> stack.start("DELETE_IN_PROGRESS");
            case "continue-update-rollback", "rollback-stack" -> stack.start("UPDATE_ROLLBACK_IN_PROGRESS");
            default -> throw new IllegalStateException(endpoint + " is not simulated");
        }
        return null;
    }

    private StackDescription describe(String nameOrId, Exchange exchange) {
        lastUsed = find(nameOrId);
        for (Stack change : pendingChanges) {
            SimulatedStack stack = lastUsed.orElseGet(() -> add(nameOrId, ownerTags(exchange)));
            stack.update(change);
            if (change.missing()) {
                stacks.remove(stack);
            }
            lastUsed = change.missing() ? Optional.empty() : Optional.of(stack);
        }
        pendingChanges.clear();
        return new StackDescription(lastUsed.map(SimulatedStack::describe).orElse(null), clock.instant());
    }

    private String create(StackRequest request) {
        SimulatedStack stack = add(request.stack(), Map.of());
        stack.create(request);
        lastUsed = Optional.of(stack);
        return stack.describe().id();
    }

    private SimulatedStack add(String nameOrId, Map<String, String> tags) {
        stacksCreated++;
        String arn = "arn:aws:cloudformation:%s:stack/%s/%d".formatted(location, nameOrId, stacksCreated);
        StackId id = StackId.parse(nameOrId).or(() -> StackId.parse(arn)).orElseThrow();
        SimulatedStack stack = new SimulatedStack(id, clock.instant().minus(INITIAL_STACK_AGE), tags);
        stacks.add(stack);
        return stack;
    }

    private Optional<SimulatedStack> find(String nameOrId) {
        return stacks.stream().filter(stack -> stack.isKnownAs(nameOrId)).findFirst();
    }

    private static Map<String, String> ownerTags(Exchange exchange) {
        return ReconcileContext.of(exchange)
                .map(ReconcileContext::resource)
                .map(owner -> Map.of(
                        "Namespace",
                        owner.namespace(),
                        "ResourceName",
                        owner.name(),
                        ManagedObjectLabels.OWNER,
                        owner.uid()))
                .orElse(Map.of());
    }
}
