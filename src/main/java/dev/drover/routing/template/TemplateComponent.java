package dev.drover.routing.template;

import dev.drover.engine.run.Operation;
import dev.drover.engine.run.OperationEndpoint;
import dev.drover.engine.run.OperationGuard;
import dev.drover.routing.source.SourceFile;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.camel.Endpoint;
import org.apache.camel.Producer;
import org.apache.camel.support.DefaultComponent;

/** This Camel component provides {@code template:fill}, which builds data from a template file. */
public final class TemplateComponent extends DefaultComponent {
    private final Supplier<Map<String, SourceFile>> files;
    private final OperationGuard guard;

    /** Takes a supplier of the active template files, by name. */
    public TemplateComponent(Supplier<Map<String, SourceFile>> files, OperationGuard guard) {
        this.files = files;
        this.guard = guard;
    }

    @Override
    protected Endpoint createEndpoint(String uri, String remaining, Map<String, Object> parameters) {
        TemplateOperation operation = Operation.named("template", remaining, TemplateOperation.values(), parameters);
        return new OperationEndpoint<>(uri, this, "template", operation) {
            @Override
            public Producer createProducer() {
                return new TemplateProducer(this, files, guard);
            }
        };
    }
}
