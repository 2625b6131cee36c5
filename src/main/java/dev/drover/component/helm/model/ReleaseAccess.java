package dev.drover.component.helm.model;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.object.ObjectNames;
import dev.drover.component.model.object.ObjectRef;

/**
 * This record names a release together with the user as whom Drover reads and changes it.
 *
 * @param user the Kubernetes user to impersonate, or "" for Drover's own account
 */
public record ReleaseAccess(ReleaseId release, String user) {

    /**
     * Pairs a release with a ServiceAccount.
     *
     * @param serviceAccount NAME in the release's namespace, NAMESPACE/NAME, or "" for Drover's own account
     * @throws DroverException if that is not the name of a ServiceAccount
     */
    public static ReleaseAccess of(ReleaseId release, String serviceAccount) {
        if (serviceAccount.isEmpty()) {
            return new ReleaseAccess(release, "");
        }
        ObjectRef account = ObjectRef.ofKey("serviceaccounts", serviceAccount);
        String namespace = account.namespace().isEmpty() ? release.namespace() : account.namespace();
        if (!ObjectNames.isSubdomain(namespace) || !ObjectNames.isSubdomain(account.name())) {
            throw new DroverException(
                    "serviceAccountName \"%s\" is not the name of a ServiceAccount".formatted(serviceAccount));
        }
        return new ReleaseAccess(release, "system:serviceaccount:%s:%s".formatted(namespace, account.name()));
    }

    /** Whether the release is a tenant's, so that it may use neither Drover's permissions nor Drover's network. */
    public boolean tenant() {
        return !user.isEmpty();
    }

    @Override
    public String toString() {
        return "release " + release;
    }
}
