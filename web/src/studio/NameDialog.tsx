import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Alert, Dialog, Form, Input, useAttempt } from "../common/controls";

interface Props {
  title: string;
  name?: string;
  action: string;
  onDone: (name: string) => Promise<unknown>;
  onClose: () => void;
  children?: ComponentChildren;
}

export function NameDialog(props: Props) {
  const [name, setName] = useState(props.name ?? "");
  const { error, isBusy, attempt } = useAttempt();
  return (
    <Dialog title={props.title} onClose={props.onClose}>
      <Form onSubmit={() => void attempt(() => props.onDone(name).then(props.onClose))}>
        <Input label="Name" value={name} onChange={setName} />
        {props.children}
        <Alert text={error} />
        <button class="main" disabled={isBusy || !name.trim()}>
          {props.action}
        </button>
      </Form>
    </Dialog>
  );
}
