package dev.drover.capability.stacks;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.SimilarNames;
import dev.drover.component.model.data.FoundObjects;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectNames;
import dev.drover.component.model.object.ObjectRef;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Decides which custom template and which capabilities a resource may use. A template can do whatever the stack's role
 * can, so it must come from a trusted namespace, or from the resource's own namespace if its AwsAccount allows that.
 */
final class TemplateAccess {
    private static final String TEMPLATES = "cloudformationtemplates.service-operator.aws";
    private static final String SHARED_WITH = "drover.dev/shared-with";
    private static final String CAPABILITIES = "drover.dev/capabilities";
    private static final String AUTO_EXPAND = "CAPABILITY_AUTO_EXPAND";
    private static final List<String> ALL_CAPABILITIES = List.of("CAPABILITY_IAM", "CAPABILITY_NAMED_IAM", AUTO_EXPAND);

    private final KubeObject resource;
    private final StackKind kind;
    private final StackPolicy policy;
    private final AccountGrant grant;
    private final ObjectRef ref;

    TemplateAccess(KubeObject resource, StackKind kind, StackPolicy policy, AccountGrant grant) {
        this.resource = resource;
        this.kind = kind;
        this.policy = policy;
        this.grant = grant;
        this.ref = kind.mapping().anyTemplate()
                ? new ObjectRef(
                        TEMPLATES,
                        specText(resource.namespace(), "template", "namespace"),
                        specText("", "template", "name"))
                : new ObjectRef(
                        TEMPLATES,
                        specText(policy.defaultNamespace(), "cloudFormationTemplateNamespace"),
                        specText(kind.type(), "cloudFormationTemplateName"));
    }

    /** Returns the template to read. A template that the resource may not use is never read. */
    Optional<ObjectRef> reference() {
        return mayRead() && ObjectNames.isSubdomain(ref.name()) ? Optional.of(ref) : Optional.empty();
    }

    /** Whether the resource names a template other than the default template of its kind. */
    boolean namesTemplate() {
        return kind.mapping().anyTemplate()
                || !ref.equals(new ObjectRef(TEMPLATES, policy.defaultNamespace(), kind.type()));
    }

    /** Whether the namespace could write a template anyway, so that a dynamic reference gives it nothing more. */
    boolean mayWriteTemplates() {
        return policy.trusts(resource.namespace()) || grant.allowsTemplates();
    }

    /** Returns the CloudFormationTemplate; empty if the kind's built-in template applies. */
    Optional<KubeObject> customTemplate(FoundObjects found) {
        if (namesTemplate() && !mayRead()) {
            throw new DroverException("the template %s is not in one of drover.stacks.trusted-namespaces%s"
                    .formatted(
                            ref.key(),
                            ref.namespace().equals(resource.namespace())
                                    ? ", and the stack has no AwsAccount with allowTemplates"
                                    : ""));
        }
        Optional<KubeObject> template = reference().flatMap(found::get);
        if (template.isEmpty() && namesTemplate()) {
            throw new StackInputs.InputMissing("the CloudFormationTemplate " + ref.key());
        }
        template.ifPresent(this::requireShared);
        return template;
    }

    /** Returns the capabilities to acknowledge, after checking that an administrator has allowed each. */
    List<String> capabilities(Optional<KubeObject> custom, StackTemplate template) {
        List<String> ofTemplate = custom.map(object -> words(object.annotation(CAPABILITIES)))
                .orElse(kind.mapping().capabilities());
        List<?> ofSpec = kind.mapping().anyTemplate() ? Json.array(resource.at("spec", "capabilities")) : List.of();
        boolean administered = custom.isEmpty() || policy.trusts(ref.namespace());
        List<String> asked = Stream.concat(ofTemplate.stream(), ofSpec.stream().map(String::valueOf))
                .distinct()
                .sorted()
                .toList();
        for (String capability : asked) {
            if (!ALL_CAPABILITIES.contains(capability)) {
                throw new DroverException("%s is not a capability. %s"
                        .formatted(capability, SimilarNames.hint(capability, ALL_CAPABILITIES)));
            }
            boolean allowed = policy.trusts(resource.namespace())
                    || (administered && ofTemplate.contains(capability))
                    || grant.account
                            .filter(account -> account.allowCapabilities().contains(capability))
                            .isPresent();
            if (!allowed) {
                throw new DroverException(
                        "this namespace may not use %s. Ask an administrator to add it to allowCapabilities of its AwsAccount."
                                .formatted(capability));
            }
        }
        // AWS asks for this capability only in a create. A change set would run the macro without it.
        if (!administered && !asked.contains(AUTO_EXPAND) && template.hasTransform()) {
            throw new DroverException(
                    "the template has a Transform, which needs %s among the capabilities".formatted(AUTO_EXPAND));
        }
        return asked;
    }

    private boolean mayRead() {
        return policy.trusts(ref.namespace())
                || (namesTemplate() && ref.namespace().equals(resource.namespace()) && grant.allowsTemplates());
    }

    /**
     * A Stack can set every parameter, including those that the author of a template for another kind has left at their
     * defaults. So a Stack may use another namespace's template only if that template says so. The other kinds may use
     * any template of a trusted namespace, unless it lists its users, or they name one that brings capabilities.
     * Otherwise an SNSTopic could deploy what a Stack of the same namespace may not.
     */
    private void requireShared(KubeObject template) {
        List<String> sharedWith = words(template.annotation(SHARED_WITH));
        boolean restricted = kind.mapping().anyTemplate()
                || !sharedWith.isEmpty()
                || (namesTemplate() && !template.annotation(CAPABILITIES).isBlank());
        if (restricted
                && !ref.namespace().equals(resource.namespace())
                && Collections.disjoint(sharedWith, List.of("*", resource.namespace()))) {
            throw new DroverException(
                    "the template %s is not shared with this namespace. Ask its owner to add %s to its annotation %s."
                            .formatted(ref.key(), resource.namespace(), SHARED_WITH));
        }
    }

    private String specText(String fallback, String... path) {
        String text = KubeObject.of(resource.object("spec")).text(path);
        return text.isEmpty() ? fallback : text;
    }

    private static List<String> words(String list) {
        return Stream.of(list.split("[,\\s]+", -1))
                .filter(word -> !word.isEmpty())
                .toList();
    }
}
