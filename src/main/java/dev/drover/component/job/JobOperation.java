package dev.drover.component.job;

import static dev.drover.engine.run.OperationEndpoint.NAMESPACE;
import static dev.drover.engine.run.OperationEndpoint.OUTPUT;
import static dev.drover.engine.run.OperationSignature.effect;
import static dev.drover.engine.run.OperationSignature.read;

import dev.drover.component.job.model.JobStatus;
import dev.drover.engine.run.EndpointOption;
import dev.drover.engine.run.Operation;
import dev.drover.engine.run.OperationSignature;
import java.time.Duration;

/** This enum lists the operations of {@code job:} and their options. */
public enum JobOperation implements Operation {
    START,
    OBSERVE,
    LOG,
    DELETE;

    static final EndpointOption.Simple<String> NAME = EndpointOption.simple("name", String.class, "The Job's name.");
    static final EndpointOption.Simple<Object> CLUSTER = EndpointOption.simple(
            "cluster", Object.class, "The target cluster to work in, given as for the option cluster of kube:.");
    static final EndpointOption.Simple<Object> MANIFEST =
            EndpointOption.simple("manifest", Object.class, "The Job: a map, or YAML or JSON text.");
    static final EndpointOption.Simple<String> PULL_SECRET = EndpointOption.simple(
            "pullSecret",
            String.class,
            "The NAMESPACE/NAME of a pull secret in Drover's own cluster. The Job gets a copy, which lasts as long as the Job. An empty text means none.");
    static final EndpointOption.Simple<Duration> TIMEOUT = EndpointOption.simple(
            "timeout", Duration.class, "How long after its creation the Job counts as DeadlineExceeded.");
    static final EndpointOption.Literal<Integer> LINES = EndpointOption.literal(
                    "lines", Integer.class, "How many lines to read from the end of the log.")
            .byDefault(100_000);

    @Override
    public OperationSignature signature() {
        OperationSignature specific = switch (this) {
            case START ->
                effect("Creates a Job with Drover's ownership labels, unless a Job of that name exists.")
                        .needs(MANIFEST)
                        .takes(PULL_SECRET);
            case OBSERVE ->
                read("Gives the state of a Job. A change to the Job or its Pods triggers a reconcile.")
                        .needs(OUTPUT)
                        .takes(TIMEOUT)
                        .gives(JobStatus.class);
            case LOG ->
                read("Gives the end of the log of a Job's newest Pod, or null.")
                        .needs(OUTPUT)
                        .takes(LINES)
                        .gives(String.class);
            case DELETE -> effect("Deletes a Job and its Pods, if the Job exists and Drover started it.");
        };
        return specific.needs(NAME).takes(NAMESPACE, CLUSTER);
    }
}
