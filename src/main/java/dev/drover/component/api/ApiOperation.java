package dev.drover.component.api;

import dev.drover.component.run.Access;
import dev.drover.component.run.Operation;

/** The operations of {@code api:}. They touch only the exchange. */
enum ApiOperation implements Operation {
    READ("output"),
    REPLY(""),
    FAIL("");

    private final String required;

    ApiOperation(String required) {
        this.required = required;
    }

    @Override
    public Access access() {
        return Access.READ;
    }

    @Override
    public String required() {
        return required;
    }
}
