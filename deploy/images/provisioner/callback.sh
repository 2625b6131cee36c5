# shellcheck shell=bash disable=SC2154 # provision.sh sets work.
# These functions collect error messages, and report the result to Drover.

# fault MESSAGE: records an error and continues, so that all errors can be reported together.
fault() {
  echo "$1" >>"$work/faults"
}

stop_on_faults() {
  [[ ! -s $work/faults ]] || exit 1
}

# gist FILE: prints the last eight lines of FILE as one line.
gist() {
  tr -d '\r' <"$1" | tail -n 8 | paste -sd, - | sed 's/,\([^ ]\)/, \1/g'
}

# report STATUS: sends the result callback for the exit code STATUS, with the kubeconfig or the collected errors.
report() {
  touch "$work/kubeconfig" "$work/faults"
  if [[ $1 == 0 ]]; then
    jq -n --rawfile kubeconfig "$work/kubeconfig" '{success: true, $kubeconfig}' | call_back
  else
    [[ -s $work/faults ]] || fault "the provisioner ended with exit code $1"
    faults_by_cause >"$work/causes"
    cat "$work/causes" >&2
    message <"$work/causes" | jq -R '{success: false, message: .}' | call_back
  fi
}

# Prints each error once, after the addresses of all the hosts that have it.
faults_by_cause() {
  sort -u "$work/faults" | jq -Rrn '
    [inputs | capture("^((?<host>[0-9a-fA-F.:]+): )?(?<cause>.*)")] | group_by(.cause)
    | map((map(.host // empty) | if length > 0 then join(", ") + ": " else "" end) + .[0].cause) | sort[]'
}

# Joins the lines of its input. Drover keeps 600 characters of a message, and half of a command must not be shown as a
# fix, so the lines that do not fit are only counted.
message() {
  jq -Rrn '[inputs] as $all
    | ([range(2; ($all | length) + 1) | select($all[:.] | join("; ") | length <= 560)] | max // 1) as $shown
    | $all[:$shown] + [($all | length) - $shown | select(. > 0) | "and \(.) more in the log of the Job"] | join("; ")'
}

# Posts its standard input to Drover. It retries for ten minutes or more, which outlasts a restart of Drover.
call_back() {
  local code status trust=()
  local -A logged=()
  cat >"$work/body"
  echo "Authorization: Bearer $CALLBACK_TOKEN" >"$work/header"
  if [[ ${CALLBACK_CA:-} == *[![:space:]]* ]]; then
    printf '%s\n' "$CALLBACK_CA" >"$work/CALLBACK_CA"
    trust=(--cacert "$work/CALLBACK_CA")
  fi
  for _ in {1..300}; do
    status=0
    : >"$work/answer"
    code=$(curl --silent --show-error --max-time 30 "${trust[@]}" --output "$work/answer" --write-out '%{http_code}' \
      --header "@$work/header" --data-binary "@$work/body" "$CALLBACK_URL" 2>"$work/curl_error") || status=$?
    if [[ $code == 200 ]]; then
      touch "$work/delivered"
      return
    fi
    # curl's text has timings in it, so the two codes tell whether a cause is new.
    [[ -n ${logged[$status/$code]:-} ]] || explain_callback "$status" "$code" >&2
    logged[$status/$code]=yes
    case $status/$code in
      # A certificate that this Job has never been able to verify is a wrong setting, and waiting would only hide it.
      60/* | 77/*) [[ -e $work/delivered ]] || break ;;
      */000 | */429 | */5??) ;;
      *) break ;;
    esac
    sleep 2
  done
  return 1
}

# explain_callback CURL_STATUS HTTP_STATUS
explain_callback() {
  local cause
  if [[ $2 == 000 ]]; then
    cause="The callback failed. $(head -n 1 "$work/curl_error")"
  else
    cause="The callback got the status $2. $(tr -s '\r\n' ' ' <"$work/answer")"
  fi
  # A proxy's error page may quote the request.
  cause=${cause//"$CALLBACK_TOKEN"/***}
  echo "${cause:0:400}"
  [[ $1 != 60 && $1 != 77 ]] || echo "Drover's certificate must name the host of CALLBACK_URL, and CALLBACK_CA must hold its authority as PEM."
}
