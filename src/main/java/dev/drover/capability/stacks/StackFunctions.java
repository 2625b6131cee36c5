package dev.drover.capability.stacks;

import static java.util.Objects.requireNonNullElse;

import dev.drover.component.cloudformation.model.ChangeSet;
import dev.drover.component.cloudformation.model.StackDescription;
import dev.drover.component.cloudformation.model.StackId;
import dev.drover.component.cloudformation.model.StackNotification;
import dev.drover.component.cloudformation.model.StackRequest;
import dev.drover.component.cloudformation.model.TemplateCopy;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.data.FoundObjects;
import dev.drover.component.model.dependency.Dependencies;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.component.model.ownership.UserIntent;
import dev.drover.component.model.retry.FailureRecord;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * This class is the bean {@code stacks}, whose pure functions the routes in {@code routes/stacks/} call. A parameter is
 * null if the route has skipped the step that would have set its variable.
 */
public final class StackFunctions {
    private final Supplier<List<StackKind>> kinds;
    private final StackPolicy policy;

    /**
     * Creates the bean.
     *
     * @param kinds supplies the active stack kinds, which change only between reconciles
     */
    public StackFunctions(Supplier<List<StackKind>> kinds, StackPolicy policy) {
        this.kinds = kinds;
        this.policy = policy;
    }

    /** Whether the resource's parameters depend on its siblings: the other resources of its kind and namespace. */
    public boolean needsSiblings(KubeObject resource) {
        return kind(resource).mapping().parameters().stream()
                .anyMatch(rule -> !rule.gatherBy().isEmpty() && rule.appliesTo(resource));
    }

    /**
     * Returns the objects to read before {@link #plan}: the custom template, and the resources whose outputs become
     * parameters.
     */
    public List<ObjectRef> references(KubeObject resource, @Nullable List<KubeObject> siblings, AccountGrant grant) {
        return resolver(resource, siblings, grant).references();
    }

    /**
     * Returns the status field that lists the resource's template and the resources whose outputs it reads. The
     * deletion of a listed object waits until this resource is gone.
     */
    public Map<String, @Nullable Object> dependencies(KubeObject resource, AccountGrant grant) {
        List<String> implied = Dependencies.toImpliedField(
                resource,
                references(resource, /* siblings= */ null, grant).stream()
                        .filter(ref -> !ListedParameters.isSecretOrConfigMap(ref)));
        return Collections.singletonMap(Dependencies.IMPLIED, implied.isEmpty() ? null : implied);
    }

    /** Resolves the resource's template and parameters, given the objects that {@link #references} asked for. */
    public DesiredStack plan(
            KubeObject resource,
            @Nullable List<KubeObject> siblings,
            FoundObjects found,
            UserIntent intent,
            AccountGrant grant) {
        return new DesiredStack(resolver(resource, siblings, grant), found, intent);
    }

    public ObservedStack observe(DesiredStack desired, StackDescription stack) {
        if (stack.retryAt() != null) {
            throw new DroverException(
                    "The state BUSY says nothing about the stack of %s, and cannot be observed.".formatted(desired));
        }
        return new ObservedStack(desired, stack, Optional.empty());
    }

    /** Returns the observation with the stack's current template added. */
    public ObservedStack withTemplate(ObservedStack observed, @Nullable String text) {
        return text == null ? observed : observed.withTemplate(text);
    }

    /** Returns the update that protects an AWS resource which other stacks share, or null if none is needed. */
    public @Nullable StackRequest sharedUpdate(ObservedStack observed) {
        return SharedResources.nextUpdate(observed).orElse(null);
    }

    public StackObservation sharedUpdateStep(ObservedStack observed, @Nullable ChangeSet changeSet) {
        return SharedResources.observeUpdate(observed, Optional.ofNullable(changeSet));
    }

    /** Returns the state of a resource that has no stack, with the CreateStack request if the spec allows a create. */
    public StackObservation absent(ObservedStack observed) {
        return StackLifecycleObserver.absent(observed);
    }

    public @Nullable FailureRecord createFailures(ObservedStack observed) {
        return StackLifecycleObserver.createFailures(observed);
    }

    /** Returns the status to store after CreateStack has been sent. */
    public StackStatus created(ObservedStack observed, @Nullable String stackId) {
        return StackLifecycleObserver.created(
                observed, Optional.ofNullable(stackId).flatMap(StackId::parse));
    }

    /** Counts a rolled-back create, unless this stack has been counted already. */
    public FailedCreate failedCreate(ObservedStack observed, String failure) {
        return StackLifecycleObserver.countFailedCreate(observed, failure);
    }

    public Map<String, Object> rollbackCountPatch(KubeObject current, ObservedStack observed) {
        // The field comes from the AWS Service Operator, and a Stack does not have it.
        return observed.desired.kind.mapping().anyTemplate()
                ? Map.of()
                : StackLifecycleObserver.rollbackCountPatch(current, observed.id());
    }

    /** Returns the status without the stack's ID, so that the next reconcile creates a new stack. */
    public StackStatus forgotten(ObservedStack observed) {
        return StackLifecycleObserver.forgotten(observed);
    }

    /**
     * Returns the state of a live stack (one that exists and has no operation in progress), with the request or the
     * planned change that the state's branch needs.
     */
    public StackObservation live(ObservedStack observed, @Nullable ChangeSet changeSet, @Nullable String failure) {
        return StackUpdateObserver.live(observed, Optional.ofNullable(changeSet), requireNonNullElse(failure, ""));
    }

    public @Nullable FailureRecord deleteFailures(ObservedStack observed, @Nullable String failure) {
        return StackLifecycleObserver.deleteFailures(observed, requireNonNullElse(failure, ""));
    }

    /** Returns the status to store after DeleteStack has been sent. */
    public StackStatus deleteSent(ObservedStack observed) {
        return StackLifecycleObserver.deleteSent(observed);
    }

    /** Returns what the stack's outputs become in Kubernetes: the field {@code output}, a Service and a ConfigMap. */
    public StackOutputs published(ObservedStack observed) {
        return new StackOutputs(observed);
    }

    public Map<String, Object> objectPatch(KubeObject current, StackOutputs published) {
        return published.patchFor(current);
    }

    public List<ObjectRef> publishedRefs(DesiredStack desired) {
        return StackOutputs.refs(desired);
    }

    /** Returns the found objects that were created for this resource. */
    public List<KubeObject> publishedObjects(DesiredStack desired, FoundObjects found) {
        return found.existing().stream()
                .filter(object -> StackOutputs.madeFor(desired.resource, object))
                .toList();
    }

    public boolean changesStackStatus(KubeObject resource, StackNotification notification) {
        return StackEvents.changesStackStatus(resource, notification);
    }

    public @Nullable KubeObject event(KubeObject resource, StackNotification notification) {
        return StackEvents.event(resource, notification).orElse(null);
    }

    /** Plans a reconcile of a CloudFormationTemplate, given the AwsAccounts and the template's namespace. */
    public TemplatePlan template(
            KubeObject resource, UserIntent intent, List<KubeObject> accounts, FoundObjects found) {
        boolean allowed =
                AccountFunctions.admitting(resource, accounts, found).stream().anyMatch(AwsAccount::allowTemplates);
        return new TemplatePlan(resource, intent.deleting(), allowed, policy);
    }

    /** Returns the plan, updated with the copy that S3 holds under the template's key, if there is a copy. */
    public TemplatePlan withCopy(TemplatePlan plan, @Nullable TemplateCopy copy, UserIntent intent) {
        return copy == null ? plan : plan.withCopy(copy, intent.identity());
    }

    private InputResolver resolver(KubeObject resource, @Nullable List<KubeObject> siblings, AccountGrant grant) {
        return new InputResolver(
                resource, requireNonNullElse(siblings, List.of()), kind(resource), kinds.get(), policy, grant);
    }

    private StackKind kind(KubeObject resource) {
        return kinds.get().stream()
                .filter(kind -> kind.mapping().kind().equals(resource.kind()))
                .findFirst()
                .orElseThrow(() -> new DroverException("There is no %s.kind.yaml among the routes."
                        .formatted(resource.kind().toLowerCase(Locale.ROOT))));
    }
}
