package dev.drover.component.cloudformation.model;

import dev.drover.component.model.data.DataField;
import dev.drover.component.model.data.PlainData;

/** This record says whether the receiver of an SNS subscription has confirmed it. */
public record SubscriptionStatus(
        @DataField("Whether SNS still waits for the confirmation, and so delivers nothing.")
        boolean pending,

        @DataField("Why SNS could not be asked. It is empty if SNS has answered.")
        String error)
        implements PlainData {

    @DataField("Whether there is an error, so that pending says nothing.")
    public boolean unknown() {
        return !error.isEmpty();
    }
}
