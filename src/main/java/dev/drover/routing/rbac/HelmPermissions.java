package dev.drover.routing.rbac;

import static dev.drover.routing.rbac.CommonShapes.NOTHING;

import dev.drover.routing.source.SourceLocation;
import java.util.Set;

/** This record adds the permissions of {@code helm:}. Helm keeps each revision of a release in a Secret. */
record HelmPermissions(RequiredPermissions required) {
    private static final Set<String> NO_REQUEST = Set.of("resolve", "cancel", "preview");
    private static final Set<String> RUN_HELM = Set.of("install", "upgrade", "rollback", "uninstall", "test");

    /** Adds the permissions of an operation on a release, which is given as for {@code direct:release-converge}. */
    void add(String operation, Shape desired, SourceLocation location) {
        if (!NO_REQUEST.contains(operation)) {
            desired.alternatives()
                    .forEach(release -> release.field("serviceAccountName")
                            .texts()
                            .filter(accounts -> !accounts.contains(""))
                            .ifPresentOrElse(
                                    accounts -> accounts.forEach(
                                            account -> required.addForName("serviceaccounts", account, "impersonate")),
                                    () -> addForOwnAccount(operation, release, location)));
        }
    }

    private void addForOwnAccount(String operation, Shape release, SourceLocation location) {
        required.add("secrets", "get", "list", "watch");
        if (!release.field("serviceAccountName").equals(NOTHING)) {
            required.warn(
                    location.warning(
                            "Cannot tell whether the release has a serviceAccountName. If it has, add the verb impersonate on that ServiceAccount."));
        }
        if (operation.equals("adopt") || operation.equals("unlock")) {
            required.add("secrets", "patch");
        } else if (!operation.equals("status")) {
            required.warn(
                    location.warning(
                            "Cannot tell which objects the Helm chart has. Add get, list, watch, create, update, patch and delete on their types."));
        }
        if (RUN_HELM.contains(operation)) {
            required.add("secrets", "create", "update", "patch", "delete");
        }
        if (operation.equals("install")) {
            required.add("namespaces", "get", "create");
        }
    }
}
