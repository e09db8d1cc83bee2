# Chainlit, Dash, and bots for Slack, Discord and Telegram.
inputs: [chainlit, dash, slack_bolt, discord, telebot, aiogram, telegram]
handlers:
  request: |
    chainlit.{on_message,action_callback}
    dash.{Dash.,}callback
    slack_bolt.**.{message,command,event,action}
    discord.**.command
    {telebot,aiogram}.**.{message,message_handler}
sources:
  request text: |
    telegram.Update.{message,effective_message,callback_query}
    discord.Message.{content,attachments}
