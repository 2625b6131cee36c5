package dev.drover.routing.template;

import static dev.drover.engine.run.OperationEndpoint.OUTPUT;
import static dev.drover.engine.run.OperationSignature.read;

import dev.drover.engine.run.EndpointOption;
import dev.drover.engine.run.Operation;
import dev.drover.engine.run.OperationSignature;
import dev.drover.routing.source.EndpointUri;
import dev.drover.routing.source.SourceFile;
import java.util.Optional;

/** This enum declares the operations of {@code template:} and their options. */
public enum TemplateOperation implements Operation {
    FILL;

    static final EndpointOption.Literal<String> NAME = EndpointOption.literal(
            "name", String.class, "The name of the template's file, without the ending .template.yaml.");

    /** Returns the name of the file that a step fills in, or empty if the endpoint is not {@code template:fill}. */
    public static Optional<String> fileNamedBy(EndpointUri step) {
        return step.parameter(NAME.name())
                .filter(unused -> step.target().equals("template:fill"))
                .map(name -> fileName(name.value()));
    }

    static String fileName(String name) {
        return name + SourceFile.Role.TEMPLATE.ending();
    }

    @Override
    public OperationSignature signature() {
        return read("Gives the content of a template as data, with each ${…} in it evaluated as a Simple expression. A file with several documents gives a list.")
                .needs(NAME, OUTPUT)
                .gives(Object.class);
    }
}
