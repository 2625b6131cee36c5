package dev.drover.routing.rbac;

/**
 * This record holds one verb on one resource, in the terms of Kubernetes RBAC.
 *
 * @param resource the plural, and any subresource after a slash
 * @param name the only object that the permission is for, or "" for all
 */
public record Permission(Scope scope, String group, String resource, String name, String verb) {
    /** Says where a permission is needed. */
    public enum Scope {
        /** The resource is cluster-scoped. */
        CLUSTER,
        /** In each namespace that Drover works in. */
        WORK,
        /** In the namespace that Drover runs in. */
        OWN
    }

    Permission forAllNames() {
        return new Permission(scope, group, resource, /* name= */ "", verb);
    }
}
