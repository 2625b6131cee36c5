package dev.drover.component.cloudformation;

import static dev.drover.engine.run.OperationEndpoint.OUTPUT;
import static dev.drover.engine.run.OperationSignature.bookkeeping;
import static dev.drover.engine.run.OperationSignature.effect;
import static dev.drover.engine.run.OperationSignature.read;

import dev.drover.component.cloudformation.model.AwsTarget;
import dev.drover.component.cloudformation.model.ChangeSet;
import dev.drover.component.cloudformation.model.StackDescription;
import dev.drover.component.cloudformation.model.StackDrift;
import dev.drover.component.cloudformation.model.StackRequest;
import dev.drover.component.cloudformation.model.SubscriptionStatus;
import dev.drover.component.cloudformation.model.TemplateCopy;
import dev.drover.component.cloudformation.model.TemplateUpload;
import dev.drover.component.model.ownership.OwnerLabels;
import dev.drover.engine.run.EndpointOption;
import dev.drover.engine.run.Operation;
import dev.drover.engine.run.OperationSignature;

/** This enum lists the operations of {@code aws2-cloudformation:} and their options. */
public enum CloudFormationOperation implements Operation {
    DESCRIBE_STACK,
    DESCRIBE_FAILURE,
    GET_TEMPLATE,
    DESCRIBE_CHANGE_SET,
    DETECT_DRIFT,
    DESCRIBE_DRIFT,
    DESCRIBE_SUBSCRIPTION,
    CONNECT,
    CREATE_STACK,
    CREATE_CHANGE_SET,
    EXECUTE_CHANGE_SET,
    DELETE_CHANGE_SET,
    DELETE_STACK,
    CONTINUE_UPDATE_ROLLBACK,
    ROLLBACK_STACK,
    GET_TEMPLATE_COPY,
    PUT_TEMPLATE,
    DELETE_TEMPLATE;

    public static final EndpointOption.Simple<String> STACK =
            EndpointOption.simple("stack", String.class, "The stack's ID. describe-stack also takes its name.");
    public static final EndpointOption.Simple<String> CHANGE_SET =
            EndpointOption.simple("changeSet", String.class, "The name of a change set.");
    public static final EndpointOption.Simple<StackRequest> REQUEST = EndpointOption.simple(
            "request", StackRequest.class, "The stack or change set to create, as a map or YAML text.");
    public static final EndpointOption.Simple<String> TOPIC = EndpointOption.simple(
            "topic",
            String.class,
            "The ARN of the topic for the stack's notifications. Without it, no topic is added.");
    public static final EndpointOption.Simple<String> KIND =
            EndpointOption.simple("kind", String.class, "The stack kind, in lower case, whose topic to return.");
    public static final EndpointOption.Simple<TemplateUpload> UPLOAD =
            EndpointOption.simple("upload", TemplateUpload.class, "The bucket and key in S3, as a map or YAML text.");
    public static final EndpointOption.Simple<String> TEXT =
            EndpointOption.simple("text", String.class, "The text of the template.");
    public static final EndpointOption.Simple<OwnerLabels> LABELS = EndpointOption.simple(
            "labels", OwnerLabels.class, "The ownership labels of the resource that the copy belongs to.");
    public static final EndpointOption.Simple<Boolean> KEEP_RETAINED = EndpointOption.simple(
            "keepRetained", Boolean.class, "Whether a rollback keeps a new resource whose DeletionPolicy is Retain.");

    public static final EndpointOption.Simple<AwsTarget> ACCOUNT = EndpointOption.simple(
            "account",
            AwsTarget.class,
            "The role and the region, as a map or YAML text. The default is the variable awsAccount, or else Drover's own account and region.");
    public static final EndpointOption.Simple<Boolean> UNLESS_BUSY = EndpointOption.simple(
            "unlessBusy",
            Boolean.class,
            "Whether to return the state BUSY instead of waiting, if Drover works in several accounts and this one has enough calls under way.");
    public static final EndpointOption.Simple<String> DETECTION =
            EndpointOption.simple("detection", String.class, "The ID of a drift detection.");
    public static final EndpointOption.Simple<String> SUBSCRIPTION =
            EndpointOption.simple("subscription", String.class, "The ARN of an SNS subscription.");

    @Override
    public OperationSignature signature() {
        return switch (this) {
            // The bucket for templates is always in Drover's own account.
            case GET_TEMPLATE_COPY, PUT_TEMPLATE, DELETE_TEMPLATE -> signatureWithoutAccount();
            default -> signatureWithoutAccount().takes(ACCOUNT);
        };
    }

    private OperationSignature signatureWithoutAccount() {
        return switch (this) {
            case DETECT_DRIFT ->
                bookkeeping("Starts a drift detection, which changes no AWS resource.")
                        .needs(STACK, OUTPUT)
                        .gives(StackDrift.class);
            case DESCRIBE_DRIFT ->
                read("Returns the progress or the result of a drift detection.")
                        .needs(STACK, DETECTION, OUTPUT)
                        .gives(StackDrift.class);
            case DESCRIBE_SUBSCRIPTION ->
                read("Says whether an SNS subscription waits for its confirmation.")
                        .needs(SUBSCRIPTION, OUTPUT)
                        .gives(SubscriptionStatus.class);
            case DESCRIBE_STACK ->
                read("Describes a stack by name or ID. The state is NOT_FOUND only if AWS says that the stack does not exist.")
                        .needs(STACK, OUTPUT)
                        .takes(UNLESS_BUSY)
                        .gives(StackDescription.class);
            case DESCRIBE_FAILURE ->
                read("Returns the first AWS resource that failed in the stack's last operation, with the reason.")
                        .needs(STACK, OUTPUT)
                        .gives(String.class);
            case GET_TEMPLATE ->
                read("Returns the text of the stack's current template.")
                        .needs(STACK, OUTPUT)
                        .gives(String.class);
            case DESCRIBE_CHANGE_SET ->
                read("Returns a change set's state and what it would replace or remove, or null if it does not exist.")
                        .needs(STACK, CHANGE_SET, OUTPUT)
                        .gives(ChangeSet.class);
            case CONNECT ->
                bookkeeping(
                                "Creates any missing notification topics and queues, checking at most once an hour, and returns the ARN of a kind's topic.")
                        .takes(KIND, OUTPUT)
                        .gives(String.class);
            case CREATE_STACK ->
                effect(
                                "Sends CreateStack, and returns the stack's ID, or null if the name or the token is already in use.")
                        .needs(REQUEST)
                        .takes(TOPIC, OUTPUT, KEEP_RETAINED)
                        .gives(String.class);
            case CREATE_CHANGE_SET ->
                effect("Sends CreateChangeSet.").needs(REQUEST).takes(TOPIC);
            case EXECUTE_CHANGE_SET ->
                effect("Sends ExecuteChangeSet.").needs(STACK, CHANGE_SET).takes(KEEP_RETAINED);
            case DELETE_CHANGE_SET -> effect("Sends DeleteChangeSet.").needs(STACK, CHANGE_SET);
            case DELETE_STACK ->
                effect("Sends DeleteStack. It takes the stack's ID, and refuses a name.")
                        .needs(STACK);
            case CONTINUE_UPDATE_ROLLBACK ->
                effect("Sends ContinueUpdateRollback.").needs(STACK);
            case ROLLBACK_STACK -> effect("Sends RollbackStack.").needs(STACK);
            case GET_TEMPLATE_COPY ->
                read("Returns the digest and the owner of a template's copy in S3, or null if there is no copy.")
                        .needs(UPLOAD, OUTPUT)
                        .gives(TemplateCopy.class);
            case PUT_TEMPLATE -> effect("Uploads a copy of a template to S3.").needs(UPLOAD, TEXT, LABELS);
            case DELETE_TEMPLATE -> effect("Deletes a template's copy in S3.").needs(UPLOAD);
        };
    }
}
