kind: SNSTopic
output:
  topicARN: "{TopicARN}"
