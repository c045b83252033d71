"""Where the faces come from: the system, seeded generators and RANDOM.ORG."""
