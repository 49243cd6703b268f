// The page behind a seat's link.
import { render } from "preact";
import { call, inWords, pause } from "../common/api";
import { Alert } from "../common/controls";
import { Table } from "../table/Table";
import type { Connection, State } from "../table/types";

async function join() {
  for (;;) {
    try {
      const first = await call<State & { shape: number }>("table", { call: "state" });
      const connection: Connection = {
        ask: (request, signal) => call("table", request, signal),
        faceOf: (name) => `face?name=${encodeURIComponent(name)}`,
        shape: first.shape,
      };
      document.title = `${first.title}: ${first.players[first.seat]?.name}`;
      return render(<Table connection={connection} first={first} />, document.body);
    } catch (failure) {
      render(<Alert text={`${inWords(failure)} Trying again…`} />, document.body);
      await pause(2000);
    }
  }
}

void join();
