#!/bin/sh
# Gives OpenSSH the password, or the key's passphrase.
printf '%s\n' "$SSH_PASSWORD"
