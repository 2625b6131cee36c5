package dev.drover.capability.stacks;

import dev.drover.component.cloudformation.model.AwsTarget;
import dev.drover.component.model.DroverException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Says in which account and region a resource's stack is, or why the resource may use none. Routes have it in the
 * variable {@code grant}, and read its public methods.
 */
public final class AccountGrant {
    /** The AwsAccount, which is absent for Drover's own account. */
    final Optional<AwsAccount> account;

    private final @Nullable AwsTarget target;
    private final @Nullable String refusal;
    private final boolean hasStack;

    private AccountGrant(
            Optional<AwsAccount> account, @Nullable AwsTarget target, @Nullable String refusal, boolean hasStack) {
        this.account = account;
        this.target = target;
        this.refusal = refusal;
        this.hasStack = hasStack;
    }

    static AccountGrant of(Optional<AwsAccount> account, AwsTarget target, boolean hasStack) {
        return new AccountGrant(account, target, /* refusal= */ null, hasStack);
    }

    static AccountGrant refused(String reason, boolean hasStack) {
        return new AccountGrant(Optional.empty(), /* target= */ null, reason, hasStack);
    }

    /** Returns why the resource may make no call to AWS, or null if it may. */
    public @Nullable String refusal() {
        return refusal;
    }

    /** Whether the resource's status or annotation names a stack. */
    public boolean hasStack() {
        return hasStack;
    }

    /** Throws if the account is refused, so that a route which ignores the refusal gets no account in its place. */
    public AwsTarget target() {
        if (target == null) {
            throw new DroverException(String.valueOf(refusal));
        }
        return target;
    }

    /** Returns the name of the AwsAccount, or "" for Drover's own account. */
    String name() {
        return account.map(AwsAccount::name).orElse("");
    }

    boolean allowsTemplates() {
        return account.filter(AwsAccount::allowTemplates).isPresent();
    }

    @Override
    public String toString() {
        return target == null ? "refused" : target.toString();
    }
}
