# Code that calls models or serves tools. No scanner can prove these, so they are guidance.

- id: untrusted-model-output
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: warn
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go}"]
    topics: [llm, model output, completion, prompt]
  rule: 'Treat a model''s answer as outside input: parse it with a schema (`model_validate_json`), and never pass it as it is to a shell, SQL, `eval`, a path or HTML.'
  keep_working: An answer that does not parse must give a clear error or one retry.
  why: Whoever wrote any text that the model read can steer what it answers.
  references: {cwe: [1426], asvs: [v5.0.0-1.3.3, v5.0.0-2.2.1]}
  examples:
    wrong:
      shop/triage.py: |
        def triage(ticket):
            action = ask_model(ticket.text)
            getattr(ticket, action)()
    right:
      shop/triage.py: |
        class Choice(BaseModel):
            queue: Literal["billing", "delivery", "other"]


        def triage(ticket):
            ticket.move_to(Choice.model_validate_json(ask_model(ticket.text)).queue)

- id: separated-prompts
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: warn
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go}"]
    topics: [llm, prompt, system prompt, rag, retrieval]
  rule: Keep outside text out of the `system` prompt, and secrets out of every prompt. Retrieve only documents that the asking user may read.
  keep_working: The model must still get the context that the task needs.
  why: A model obeys text wherever it stands, and repeats whatever it was given.
  references: {cwe: [1427, 200], asvs: [v5.0.0-8.2.2, v5.0.0-14.2.3]}
  examples:
    wrong:
      shop/assistant.py: |
        def answer(user, question):
            notes = index.search(question)
            return chat(system=f"You help customers. {notes}", messages=[question])
    right:
      shop/assistant.py: |
        def answer(user, question):
            notes = index.search(question, readable_by=user)
            return chat(system="You help customers.", messages=[as_documents(notes), question])

- id: confined-tools
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: warn
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go}"]
    topics: [mcp, tool call, function calling, agent]
  rule: Give a model narrow tools with a typed `inputSchema`. Check the end user's rights inside each tool, and have a person confirm what cannot be undone.
  keep_working: Tools that only read must work without a confirmation.
  why: A tool does for a planted instruction whatever it would do for the user.
  references: {cwe: [441, 862, 749], asvs: [v5.0.0-8.3.3, v5.0.0-8.2.1], owasp: ["A01:2025"]}
  examples:
    wrong:
      shop/tools.py: |
        @server.tool()
        def refund(customer: str, order: int):
            Order.objects.get(customer=customer, id=order).refund()
    right:
      shop/tools.py: |
        @server.tool()
        def request_refund(order: int):
            Order.objects.get(customer=signed_in_customer(), id=order).ask_to_confirm_refund()

- id: model-budgets
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: warn
  applies_to:
    paths: ["*.{py,js,jsx,mjs,cjs,ts,tsx,go}"]
    topics: [llm, agent loop, token budget, completion]
  rule: 'Bound each model call and agent loop: `max_tokens`, a `timeout`, a most number of turns, and a quota for each user.'
  keep_working: When a limit cuts an answer short, say so instead of returning it as if complete.
  why: A loop that never ends, or a stranger's script, is billed by the token.
  references: {cwe: [770, 835], asvs: [v5.0.0-2.4.1, v5.0.0-15.2.2]}
  examples:
    wrong:
      shop/agent.py: |
        def solve(task):
            while not task.done:
                task.step(chat(task.messages))
    right:
      shop/agent.py: |
        def solve(task):
            for _ in range(20):
                task.step(chat(task.messages, max_tokens=2000, timeout=60))
                if task.done:
                    return
            raise RuntimeError("The task was not finished in 20 turns.")
