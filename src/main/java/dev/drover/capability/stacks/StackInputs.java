package dev.drover.capability.stacks;

import static java.util.Objects.requireNonNull;

import dev.drover.component.cloudformation.model.StackRequest;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.SecretRedactor;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Holds the template and the parameter values for a resource's stack, or the reason why they cannot be resolved. */
sealed interface StackInputs {
    /**
     * This record holds inputs that can be sent to CloudFormation.
     *
     * @param digest a digest of the spec's values and of any custom template. It covers no built-in default, so that an
     *     upgrade of Drover updates no stack.
     * @param customTemplate whether the template comes from a CloudFormationTemplate, and is not the built-in template
     * @param extendedTemplate whether lists of the spec have been written into the template
     * @param tags the tags of {@code spec.tags}
     * @param importName the name of the AWS resource to import; empty unless the resource asks for that, and may
     */
    record Resolved(
            StackTemplate template,
            Parameters parameters,
            String digest,
            boolean customTemplate,
            boolean extendedTemplate,
            Map<String, String> tags,
            List<String> capabilities,
            Optional<String> importName)
            implements StackInputs {

        Map<String, String> specParameters() {
            return parameters.given();
        }

        Map<String, String> fallbackParameters() {
            return parameters.fallbacks();
        }

        /** Adds what every request with this template needs. */
        StackRequest completed(StackRequest request) {
            return request.withCapabilities(capabilities).withSecretParameters(template.hiddenParameters());
        }

        /** Leaves out the parameters, because a parameter may be a secret. */
        @Override
        public String toString() {
            return digest;
        }
    }

    /**
     * This record holds the values of the parameters.
     *
     * @param given the parameters whose values come from the resource, or from the objects that it refers to
     * @param fallbacks the parameters that get the {@code default} from the kind's {@code KIND.kind.yaml}, because their
     *     fields are unset
     * @param secretVersions for each parameter that is read from a Secret, a text that changes when the Secret does
     */
    record Parameters(Map<String, String> given, Map<String, String> fallbacks, Map<String, String> secretVersions) {
        /** A digest is stored in the status, where a short secret could be guessed from it. So it covers no secret. */
        Map<String, String> forDigest() {
            Map<String, String> values = new TreeMap<>(given);
            values.putAll(secretVersions);
            return values;
        }

        SecretRedactor secrets() {
            return SecretRedactor.NONE.and(
                    secretVersions.keySet().stream().map(name -> requireNonNull(given.get(name))));
        }

        @Override
        public String toString() {
            return given.keySet().toString();
        }
    }

    /**
     * This record says why nothing can be sent. Its state is {@link StackState#Waiting} or {@link StackState#Invalid}.
     */
    record Unresolved(StackState state, String reason) implements StackInputs {}

    /** This exception says that an input does not exist yet. Any other {@link DroverException} makes the spec invalid. */
    final class InputMissing extends DroverException {
        InputMissing(String what) {
            super("waiting for " + what);
        }
    }
}
