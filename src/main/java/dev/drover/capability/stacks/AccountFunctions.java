package dev.drover.capability.stacks;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.drover.component.cloudformation.model.AwsTarget;
import dev.drover.component.cloudformation.model.StackId;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.data.FoundObjects;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectNames;
import dev.drover.component.model.object.ObjectRef;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * This class is the bean {@code awsAccounts}. It decides which account and region a resource gets. The decision is made
 * again in each reconcile, so a namespace loses an account as soon as the AwsAccount stops admitting it.
 */
public final class AccountFunctions {
    static final String ACCOUNT = "drover.dev/aws-account";
    static final String REGION = "drover.dev/aws-region";

    private final StackPolicy policy;

    public AccountFunctions(StackPolicy policy) {
        this.policy = policy;
    }

    /**
     * Whether all AwsAccounts have to be listed. A resource that has a stack reads only its own, so that no change to
     * another account triggers its reconcile.
     */
    public boolean needsList(KubeObject resource) {
        return settledName(resource).isEmpty();
    }

    /** Returns the objects to read before {@link #grant}. The namespace's labels matter only if there is an account. */
    public List<ObjectRef> references(KubeObject resource, @Nullable List<KubeObject> listed) {
        Optional<ObjectRef> named =
                settledName(resource).filter(ObjectNames::isSubdomain).map(AccountFunctions::accountRef);
        return named.isEmpty() && (listed == null || listed.isEmpty())
                ? List.of()
                : Stream.concat(named.stream(), Stream.of(namespaceRef(resource)))
                        .toList();
    }

    public AccountGrant grant(KubeObject resource, @Nullable List<KubeObject> listed, FoundObjects found) {
        Optional<StackId> stack = DesiredStack.knownId(resource).flatMap(StackId::parse);
        try {
            Optional<String> name = settledName(resource);
            Optional<AwsAccount> account = name.isPresent()
                    ? name.filter(text -> !text.isEmpty()).map(text -> named(text, resource, found))
                    : onlyCandidate(resource, admitting(resource, listed, found), stack);
            AwsTarget target = account.isPresent() ? targetIn(account.get(), resource, stack) : ownTarget(resource);
            // A deletion goes to where the stack is, whatever the annotations have been changed to.
            if (stack.isPresent() && !resource.deleting()) {
                requireUnchanged(
                        resource, ACCOUNT, account.map(AwsAccount::name).orElse(""));
                requireUnchanged(resource, REGION, stack.get().region());
            }
            return AccountGrant.of(account, target, stack.isPresent());
        } catch (DroverException e) {
            return AccountGrant.refused(DroverException.describe(e), stack.isPresent());
        }
    }

    /** Returns what is wrong with an AwsAccount's spec, or null. */
    public @Nullable String validationError(KubeObject account) {
        return AwsAccount.of(account).validationError().orElse(null);
    }

    /** Returns the role of a valid AwsAccount in one of its regions. */
    public AwsTarget target(KubeObject account, String region) {
        return AwsAccount.of(account).target(region);
    }

    /** Returns the listed accounts that admit the resource's namespace. */
    static List<AwsAccount> admitting(KubeObject resource, @Nullable List<KubeObject> listed, FoundObjects found) {
        return requireNonNullElse(listed, List.<KubeObject>of()).stream()
                .map(AwsAccount::of)
                .filter(account -> account.admits(resource.namespace(), found.get(namespaceRef(resource))))
                .toList();
    }

    /**
     * Returns the name of the account that the stack was created in, which is "" for Drover's own, or else the name in
     * the annotation. The result is empty if neither says which account it is.
     */
    private static Optional<String> settledName(KubeObject resource) {
        StackStatus status = StackStatus.of(resource);
        if (!status.stackID().isEmpty()) {
            return Optional.of(
                    requireNonNullElse(status.memory(), StackMemory.NEW).account());
        }
        return Optional.of(resource.annotation(ACCOUNT)).filter(name -> !name.isEmpty());
    }

    /** One message serves both cases, so that a namespace cannot find out which accounts the others have. */
    private static AwsAccount named(String name, KubeObject resource, FoundObjects found) {
        return found.get(accountRef(name))
                .map(AwsAccount::of)
                .filter(account -> account.admits(resource.namespace(), found.get(namespaceRef(resource))))
                .orElseThrow(() -> new DroverException(
                        "there is no AwsAccount \"%s\" that admits the namespace %s. Ask an administrator to add the namespace to it."
                                .formatted(name, resource.namespace())));
    }

    /** A resource from a backup has its stack's ID but no status, so the ID shows which accounts come into question. */
    private static Optional<AwsAccount> onlyCandidate(
            KubeObject resource, List<AwsAccount> admitting, Optional<StackId> stack) {
        List<AwsAccount> candidates = admitting.stream()
                .filter(account -> stack.map(account::mayHold).orElse(true))
                .toList();
        if (candidates.size() > 1) {
            throw new DroverException("the namespace %s has several accounts. Set %s to one of: %s."
                    .formatted(
                            resource.namespace(),
                            ACCOUNT,
                            candidates.stream().map(AwsAccount::name).sorted().collect(joining(", "))));
        }
        return candidates.stream().findFirst();
    }

    private static AwsTarget targetIn(AwsAccount account, KubeObject resource, Optional<StackId> stack) {
        account.validationError().ifPresent(error -> {
            throw new DroverException("the AwsAccount %s is invalid: %s".formatted(account.name(), error));
        });
        String asked = resource.annotation(REGION);
        String region = stack.map(StackId::region)
                .orElse(asked.isEmpty() ? account.regions().get(0) : asked);
        if (!account.regions().contains(region)) {
            throw new DroverException("the AwsAccount %s does not allow the region \"%s\". It allows: %s."
                    .formatted(account.name(), region, String.join(", ", account.regions())));
        }
        if (stack.isPresent() && !account.mayHold(stack.get())) {
            throw new DroverException(
                    "the stack is in the account %s, but the role of the AwsAccount %s is in another. A stack cannot move."
                            .formatted(stack.get().account(), account.name()));
        }
        return account.target(region);
    }

    private AwsTarget ownTarget(KubeObject resource) {
        boolean isNew = StackStatus.of(resource).stackID().isEmpty();
        if (isNew && policy.requireAccount()) {
            throw new DroverException(
                    "no AwsAccount admits the namespace %s, and drover.stacks.require-account is set. Ask an administrator for one."
                            .formatted(resource.namespace()));
        }
        if (isNew && !List.of("", policy.region()).contains(resource.annotation(REGION))) {
            throw new DroverException(
                    "without an AwsAccount, the only region is %s. Remove %s, or ask an administrator for an AwsAccount."
                            .formatted(policy.region(), REGION));
        }
        return new AwsTarget(policy.region(), /* roleARN= */ "", policy.serviceRole());
    }

    private static void requireUnchanged(KubeObject resource, String annotation, String actual) {
        if (!List.of("", actual).contains(resource.annotation(annotation))) {
            throw new DroverException("the account and the region of a stack that exists cannot change. Remove %s%s."
                    .formatted(annotation, actual.isEmpty() ? "" : ", or set it to " + actual));
        }
    }

    private static ObjectRef accountRef(String name) {
        return new ObjectRef(AwsAccount.TYPE, /* namespace= */ "", name);
    }

    private static ObjectRef namespaceRef(KubeObject resource) {
        return new ObjectRef("namespaces", /* namespace= */ "", resource.namespace());
    }
}
