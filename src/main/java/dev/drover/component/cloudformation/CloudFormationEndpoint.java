package dev.drover.component.cloudformation;

import dev.drover.component.run.OperationEndpoint;
import org.apache.camel.Category;
import org.apache.camel.Producer;
import org.apache.camel.spi.UriEndpoint;

/** One operation of {@code aws2-cloudformation:}. */
@UriEndpoint(
        scheme = CloudFormationComponent.SCHEME,
        title = "AWS CloudFormation",
        syntax = "aws2-cloudformation:operation",
        producerOnly = true,
        category = Category.CLOUD)
public final class CloudFormationEndpoint extends OperationEndpoint<CloudFormationOperation> {
    private final CloudFormationComponent component;

    CloudFormationEndpoint(String uri, CloudFormationComponent component, CloudFormationOperation operation) {
        super(uri, component, CloudFormationComponent.SCHEME, operation);
        this.component = component;
    }

    @Override
    public Producer createProducer() {
        return component.producer(this);
    }

    /** A stack's id or, to describe one, its name. */
    public void setStack(String simple) {
        setExpression("stack", simple);
    }

    public void setChangeSet(String simple) {
        setExpression("changeSet", simple);
    }

    /** A {@link StackOrder}. */
    public void setOrder(String simple) {
        setExpression("order", simple);
    }

    /** The ARN of the topic for a stack's notifications. */
    public void setTopic(String simple) {
        setExpression("topic", simple);
    }

    /** For {@code connect}: the kind, in lower case, whose topic is the result. */
    public void setKind(String simple) {
        setExpression("kind", simple);
    }

    /** A {@link TemplateUpload}. */
    public void setUpload(String simple) {
        setExpression("upload", simple);
    }

    /** The template to upload. */
    public void setText(String simple) {
        setExpression("text", simple);
    }
}
