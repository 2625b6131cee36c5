package dev.drover.component.reconcile;

import static java.util.Objects.requireNonNull;

import dev.drover.component.model.Conclusion;
import dev.drover.component.model.Finding;
import dev.drover.component.model.KubeObject;
import dev.drover.component.model.Problem;
import dev.drover.component.run.Run;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ScheduledExecutorService;
import org.apache.camel.Consumer;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.ProducerTemplate;
import org.jspecify.annotations.Nullable;

/** The routes that a run passes: one before and one after that all kinds share, and the kind's own between them. */
final class Stages {

    private final ResourceEndpoint options;
    private final Consumer consumer;
    private final InstantSource clock;
    private final ProducerTemplate shared;
    private @Nullable ScheduledExecutorService deadlines;

    Stages(ResourceEndpoint options, Consumer consumer, InstantSource clock) {
        this.clock = clock;
        this.options = options;
        this.consumer = consumer;
        this.shared = options.getCamelContext().createProducerTemplate(2);
    }

    void start(String name) {
        deadlines = options.getCamelContext()
                .getExecutorServiceManager()
                .newSingleThreadScheduledExecutor(consumer, name + "-deadlines");
        shared.start();
    }

    void stop() {
        shared.stop();
        options.getCamelContext().getExecutorServiceManager().shutdownNow(requireNonNull(deadlines));
    }

    /** The kind's own route runs only if the one before leaves nothing open. */
    void converge(Run run, Optional<KubeObject> overlay) {
        Map<String, Object> variables = overlay.<Map<String, Object>>map(
                        object -> Map.of(Variable.OVERLAY.word(), object))
                .orElse(Map.of());
        pass(run, variables, exchange -> shared.send(ReconcileComponent.BEFORE, exchange));
        if (run.converged()) {
            pass(run, variables, consumer.getProcessor());
        }
    }

    /** Shows the last route how the run has ended. What it sets is stored in the same write as the conditions. */
    void follow(Run run) {
        Finding verdict = Conditions.verdict(run.findings(), run.intent());
        KubeObject concluded = run.resource().patched(Map.of("status", run.status()));
        pass(
                run,
                Map.of(
                        Variable.OUTCOME.word(),
                        Conclusion.of(concluded, verdict, Conditions.transition(run.resource(), verdict))),
                exchange -> shared.send(ReconcileComponent.AFTER, exchange));
    }

    /** What the route throws comes back as a finding. */
    private void pass(Run run, Map<String, Object> variables, Processor route) {
        Exchange exchange = consumer.createExchange(false);
        run.attachTo(exchange);
        exchange.getMessage().setBody(run.resource());
        exchange.setVariable(Variable.INTENT.word(), run.intent());
        exchange.setVariable(Variable.DELETING.word(), run.intent().deleting());
        exchange.setVariable(Variable.ADOPT.word(), run.intent().adopt());
        exchange.setVariable(Variable.NOW.word(), clock.instant());
        variables.forEach(exchange::setVariable);
        Deadline deadline = new Deadline(requireNonNull(deadlines), options.timeout());
        try (deadline) {
            route.process(exchange);
        } catch (Exception e) {
            exchange.setException(e);
        }
        if (deadline.passed()) {
            fail(
                    run,
                    "The route took more than %d ms, and was interrupted."
                            .formatted(options.timeout().toMillis()));
        } else if (exchange.getException() != null) {
            fail(run, Problem.describe(exchange.getException()));
        }
        consumer.releaseExchange(exchange, false);
    }

    private static void fail(Run run, String message) {
        run.report(new Finding(Finding.Level.FAILED, "", Finding.ERROR, message));
        run.backOff();
    }
}
