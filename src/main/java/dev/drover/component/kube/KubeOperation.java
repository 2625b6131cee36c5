package dev.drover.component.kube;

import dev.drover.component.run.Access;
import dev.drover.component.run.Operation;

/** The operations of {@code kube:}. */
enum KubeOperation implements Operation {
    CONNECT(Access.READ, "cluster output"),
    GET(Access.READ, "output"),
    LIST(Access.READ, "output"),
    JOB(Access.READ, "name output"),
    LOGS(Access.READ, "name output"),
    REVIEW(Access.READ, "object output"),
    CREATE(Access.EFFECT, "object"),
    APPLY(Access.EFFECT, "object"),
    PATCH(Access.EFFECT, "patch"),
    MODIFY(Access.EFFECT, "using|patch"),
    DELETE(Access.EFFECT, "object");

    private final Access access;
    private final String required;

    KubeOperation(Access access, String required) {
        this.access = access;
        this.required = required;
    }

    @Override
    public Access access() {
        return access;
    }

    @Override
    public String required() {
        return required;
    }
}
