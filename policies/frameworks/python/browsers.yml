sinks:
  ssrf: |
    {playwright,pyppeteer}.**.goto(0|url)
    selenium.webdriver.*.get
    ?.page.goto
    weasyprint.HTML(url)
    pdfkit.from_url
    yt_dlp.YoutubeDL.{download,extract_info}
    crawl4ai.**.{arun,arun_many}(0|url|urls)
    {scrapy.Request,requests_html.*Session.get,mechanize.Browser.open,imgkit.from_url,tornado.websocket.websocket_connect}(0|url)
    markitdown.**.{convert_url,convert_uri}
    playwright.**.request.{get,post,fetch}(0|url)
  code: |
    {playwright,pyppeteer}.**.{evaluate,evaluate_handle}
    selenium.webdriver.*.execute_script
