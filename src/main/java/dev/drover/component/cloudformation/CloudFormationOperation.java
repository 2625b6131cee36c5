package dev.drover.component.cloudformation;

import dev.drover.component.run.Access;
import dev.drover.component.run.Operation;

/** The operations of {@code aws2-cloudformation:}. */
enum CloudFormationOperation implements Operation {
    DESCRIBE_STACK("stack output"),
    DESCRIBE_FAILURE("stack output"),
    DESCRIBE_CHANGE_SET("stack changeSet output"),
    CONNECT(""),
    CREATE_STACK("order topic"),
    CREATE_CHANGE_SET("order topic"),
    EXECUTE_CHANGE_SET("stack changeSet"),
    DELETE_CHANGE_SET("stack changeSet"),
    DELETE_STACK("stack"),
    CONTINUE_UPDATE_ROLLBACK("stack"),
    ROLLBACK_STACK("stack"),
    PUT_TEMPLATE("upload text"),
    DELETE_TEMPLATE("upload");

    private final String required;

    CloudFormationOperation(String required) {
        this.required = required;
    }

    @Override
    public Access access() {
        return name().startsWith("DESCRIBE_") ? Access.READ : Access.EFFECT;
    }

    @Override
    public String required() {
        return required;
    }
}
